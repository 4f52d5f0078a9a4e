package io.shadowring.spec;

import static io.shadowring.spec.Game.ROUGH;
import static io.shadowring.spec.Game.SCORE;
import static io.shadowring.spec.Game.SCROLL;
import static io.shadowring.spec.Game.TEXT;
import static io.shadowring.spec.Game.UNIT;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.Arrays;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** An actor larger than a packet arrives whole. */
class LargeActorTest extends Scenario {
    @Test
    void stateOfEverySizeAroundAPacketArrivesUnderLoss() {
        Client client = connect(ROUGH, 1);
        int packetSize = world.config().packetSize();

        for (int size = packetSize - 64; size <= packetSize + 1; size++) {
            long scroll = world.spawn(SCROLL);
            TEXT.set(world, scroll, "s".repeat(size));
            settle();
            assertThat(TEXT.get(client.replica, scroll)).hasSize(size);
            world.despawn(scroll);
        }
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 2, 3})
    void fiftyPacketsOfStateThatChangeEveryTickCompleteWhileOthersKeepFlowing(int seed) {
        long scroll = world.spawn(SCROLL);
        long unit = world.spawn(UNIT);
        Client client = join();
        client.link.setFaults(ROUGH.withJitter(seed));

        for (int i = 1; i <= 120; i++) {
            TEXT.set(world, scroll, Character.toString('a' + i % 26).repeat(50 * 1200));
            SCORE.set(world, unit, i);
            tick();
            assertThat(i - SCORE.get(client.replica, unit)).as("ticks behind").isLessThan(12);
        }

        assertThat(client.calls.about(scroll)).hasSizeGreaterThan(1);
        settle();
    }

    @Test
    void aLostFragmentIsResentFromTheCopyFrozenAtOneCommit() {
        long scroll = world.spawn(SCROLL);
        Client client = join();
        TEXT.set(world, scroll, "a".repeat(3000));
        Packets fragments = commitAndHold(client);
        long frozenAt = world.tick();
        client.deliverAndAck(fragments.only(2), fragments.only(0));
        assertThat(client.calls.all()).isEmpty();

        TEXT.set(world, scroll, "b".repeat(3000));
        Packets repair = awaitPackets(client);
        client.deliverAndAck(repair);

        assertThat(repair.count()).isOne();
        assertThat(TEXT.get(client.replica, scroll)).isEqualTo("a".repeat(3000));
        assertThat(client.replica.tickOf(scroll)).isEqualTo(frozenAt);
        settle();
    }

    @Test
    void fragmentsThatOutliveTheirActorDoNotReviveIt() {
        Client client = join();
        long scroll = world.spawn(SCROLL);
        TEXT.set(world, scroll, "a".repeat(3000));
        Packets fragments = commitAndHold(client);
        world.despawn(scroll);
        tick();

        client.deliver(fragments);
        settle();

        assertThat(client.calls.all()).isEmpty();
    }

    @Test
    void hundredsOfLargeActorsArriveAtOnce() {
        Client client = connect(ROUGH, 1);
        tick();

        Arrays.stream(spawn(SCROLL, 150)).forEach(scroll -> TEXT.set(world, scroll, "a".repeat(1500)));
        settle();

        assertThat(client.replica.actorCount()).isEqualTo(150);
    }
}
