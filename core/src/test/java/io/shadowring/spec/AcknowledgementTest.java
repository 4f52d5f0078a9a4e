package io.shadowring.spec;

import static io.shadowring.spec.Game.CRATE;
import static io.shadowring.spec.Game.GOLD;
import static io.shadowring.spec.Game.HEALTH;
import static io.shadowring.spec.Game.SCORE;
import static io.shadowring.spec.Game.UNIT;
import static io.shadowring.spec.Game.WEIGHT;
import static org.assertj.core.api.Assertions.assertThat;

import io.shadowring.Counter;
import io.shadowring.Receipt;
import io.shadowring.testing.Faults;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.api.Test;

/** What an ack may vouch for, and what the sender may conclude from it. */
class AcknowledgementTest extends Scenario {
    @Test
    void aWriteInATickWithNoSendPassIsNotPassedByTheHorizon() {
        long skipped = world.spawn(UNIT);
        long other = world.spawn(UNIT);
        Client client = join();
        SCORE.set(world, other, 1);
        Packets before = commitAndHold(client);

        HEALTH.set(world, skipped, 1);
        commit();
        client.deliverAndAck(before);
        commit();
        settle();

        assertThat(HEALTH.get(client.replica, skipped)).isEqualTo(1);
    }

    @Test
    void anAckVouchesOnlyForTheActorsOfItsOwnPacket() {
        for (int dropped = 0; dropped < 3; dropped++) {
            restart(config().packetSize(200));
            long[] crates = spawn(CRATE, 100);
            Client client = join();
            Arrays.stream(crates).forEach(crate -> WEIGHT.set(world, crate, 1.5f));

            Packets packets = commitAndHold(client);
            for (int i = 0; i < packets.count(); i++) {
                client.deliverAndAck(i == dropped ? new Packets() : packets.only(i));
            }
            assertThat(client.calls.all()).hasSizeBetween(1, 99);
            settle();

            assertThat(client.calls.all()).hasSize(100);
        }
    }

    @Test
    void anAckDoesNotVouchForAnActorThatWasSkippedBetweenTwoThatWereSent() {
        restart(config().packetSize(200).bytesPerTick(200));
        long[] crates = spawn(CRATE, 100);
        Client client = join();
        for (int i = 0; i < crates.length; i++) {
            world.setPriority(crates[i], i % 10 == 0 ? 10 : 1);
            WEIGHT.set(world, crates[i], 1.5f);
        }

        tick();
        assertThat(WEIGHT.get(client.replica, crates[90])).isEqualTo(1.5f);
        assertThat(WEIGHT.get(client.replica, crates[85])).isZero();
        settle();

        assertThat(WEIGHT.get(client.replica, crates[85])).isEqualTo(1.5f);
    }

    @Test
    void aNewCursorIgnoresTheAckOfAnOlderPacket() {
        long unit = world.spawn(UNIT);
        GOLD.set(world, unit, 9);
        Client client = join();
        HEALTH.set(world, unit, 1);
        commitAndDrop(client);
        client.deliver(awaitPackets(client));
        Packets oldAck = client.reply();

        world.setOwner(unit, client.connection);
        commitAndDrop(client);
        client.answer(oldAck);
        settle();

        assertThat(GOLD.get(client.replica, unit)).isEqualTo(9);
    }

    @Test
    void aCursorIsReleasedOnlyByAnAckAtOrPastTheTickItIsOwed() {
        long unit = world.spawn(UNIT);
        Client client = join();
        HEALTH.set(world, unit, 1);
        commitAndDrop(client);
        Packets firstRepair = awaitPackets(client);
        SCORE.set(world, unit, 2);
        commitAndDrop(client);
        while (client.connection.counter(Counter.PACKETS_LOST) < 3) {
            awaitPackets(client);
        }

        client.deliverAndAck(firstRepair);
        assertThat(client.connection.isSettled()).isFalse();
        settle();

        assertThat(client.calls.all()).containsExactly("change health", "change score");
    }

    @Test
    void theLateAckOfAPacketThatWasGivenUpStillCounts() {
        long unit = world.spawn(UNIT);
        Client client = connect(Faults.NONE.withRoundTrip(150), 1);

        settle();

        assertThat(client.connection.counter(Counter.PACKETS_LOST)).isPositive();
        assertThat(client.replica.exists(unit)).isTrue();
    }

    @Test
    void eachUnansweredRepairWaitsLongerThanTheLast() {
        long unit = world.spawn(UNIT);
        Client client = join();
        HEALTH.set(world, unit, 1);
        commitAndDrop(client);

        List<Long> waits = new ArrayList<>();
        for (int i = 0; i < 4; i++) {
            long from = world.tick();
            awaitPackets(client);
            waits.add(world.tick() - from);
        }

        assertThat(waits).isSorted().doesNotHaveDuplicates();
    }

    @Test
    void aRecordTooOldToShowStillServesAsABaselineOnceAcknowledged() {
        for (List<Integer> order : orders(4)) {
            restart();
            long unit = world.spawn(UNIT);
            Client client = join();
            List<Packets> held = new ArrayList<>();
            for (int i = 1; i <= 4; i++) {
                SCORE.set(world, unit, 1000 * i * i);
                held.add(commitAndHold(client));
            }

            client.deliverAndAck(held.get(order.get(0)), held.get(order.get(1)), held.get(order.get(2)));
            SCORE.set(world, unit, 77);
            client.deliver(commitAndHold(client), held.get(order.get(3)));

            assertThat(SCORE.get(client.replica, unit)).as("order %s", order).isEqualTo(77);
            settle();
        }
    }

    @Test
    void aRepairedActorTakesItsNextBaselineFromTheRepairWhileTheHorizonLags() {
        long repaired = world.spawn(UNIT);
        long other = world.spawn(UNIT);
        Client client = join();
        SCORE.set(world, repaired, 500);
        commitAndDrop(client);
        SCORE.set(world, other, 1);
        commitAndDrop(client);
        client.deliverAndAck(awaitPackets(client));

        for (int value = 501; value < 510; value++) {
            SCORE.set(world, repaired, value);
            tick();
            assertThat(SCORE.get(client.replica, repaired)).isEqualTo(value);
        }
        settle();
    }

    @Test
    void aBaselineOfAnyAgeGivesTheRightValue() {
        for (int age = 1; age <= 30; age++) {
            restart();
            long unit = world.spawn(UNIT);
            Client client = join();

            for (int i = 1; i <= age; i++) {
                SCORE.set(world, unit, 7 * i * i);
                assertThat(client.deliver(commitAndHold(client))).containsOnly(Receipt.ACCEPTED);
                assertThat(SCORE.get(client.replica, unit)).isEqualTo(7 * i * i);
            }
            settle();
        }
    }
}
