package io.shadowring.spec;

import static io.shadowring.spec.Game.BAG;
import static io.shadowring.spec.Game.CRATE;
import static io.shadowring.spec.Game.GOLD;
import static io.shadowring.spec.Game.HEALTH;
import static io.shadowring.spec.Game.NAME;
import static io.shadowring.spec.Game.PLAN;
import static io.shadowring.spec.Game.SCORE;
import static io.shadowring.spec.Game.UNIT;
import static io.shadowring.spec.Game.WEIGHT;
import static org.assertj.core.api.Assertions.assertThat;

import io.shadowring.server.CloseReason;
import io.shadowring.server.Visibility;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Spawns and despawns are balanced, and nothing of one actor reaches the next tenant of its slot. */
class LifecycleTest extends Scenario {
    @Test
    void everyRecordIsAFullSpawnUntilOneIsAcknowledged() {
        Client client = join();
        long unit = world.spawn(UNIT);
        NAME.set(world, unit, "first");
        commitAndDrop(client);

        HEALTH.set(world, unit, 1);
        client.deliver(commitAndHold(client));

        assertThat(client.calls.all()).containsExactly("spawn health name");
    }

    @Test
    void aNewGenerationDespawnsTheOldTenantAndStartsFromDefaults() {
        long old = world.spawn(UNIT);
        HEALTH.set(world, old, 1);
        BAG.add(world, old);
        Client client = join();
        world.despawn(old);
        commitAndDrop(client);

        long next = world.spawn(UNIT);
        tick();

        assertThat((int) next).as("the slot").isEqualTo((int) old);
        assertThat(client.calls.all()).containsExactly("despawn DESTROYED", "spawn");
        assertThat(BAG.size(client.replica, next)).isZero();
    }

    @Test
    void anOldUpdateAckOrLossNeverTouchesATenantOfAnotherType() {
        for (List<Integer> order : orders(4)) {
            restart();
            long unit = world.spawn(UNIT);
            Client client = join();
            HEALTH.set(world, unit, 1);
            client.deliver(commitAndHold(client));
            Packets oldAck = client.reply();
            HEALTH.set(world, unit, 2);
            Packets oldUpdate = commitAndHold(client);
            HEALTH.set(world, unit, 3);
            commitAndDrop(client);
            world.despawn(unit);
            commitAndDrop(client);
            long crate = world.spawn(CRATE);
            WEIGHT.set(world, crate, 5);
            Packets spawn = commitAndHold(client);

            List<Runnable> arrivals = List.of(
                    () -> client.deliver(spawn),
                    () -> client.deliverAndAck(oldUpdate),
                    () -> client.answer(oldAck),
                    () -> IntStream.range(0, 10).forEach(unused -> commitAndHold(client)));
            order.forEach(index -> arrivals.get(index).run());
            settle();

            assertThat((int) crate).as("the slot").isEqualTo((int) unit);
            assertThat(client.calls.about(crate)).as("order %s", order).containsExactly("spawn weight");
            assertThat(client.calls.about(unit)).endsWith("despawn DESTROYED");
        }
    }

    @Test
    void aJoinerDoesNotTakeTheChangesOfOthers() {
        long unit = world.spawn(UNIT);
        Client first = join();

        HEALTH.set(world, unit, 1);
        Client second = connect();
        commit();
        second.exchange();
        first.exchange();

        assertThat(HEALTH.get(first.replica, unit)).isEqualTo(1);
        assertThat(HEALTH.get(second.replica, unit)).isEqualTo(1);
    }

    @Test
    void anActorSpawnedAndDespawnedInOneTickIsNeverSeen() {
        Client client = join();

        world.despawn(world.spawn(UNIT));
        settle();

        assertThat(client.calls.all()).isEmpty();
    }

    @Test
    void spawnUpdateAndDespawnArriveInEveryOrderWithDuplicates() {
        List<List<Integer>> arrivals = orders(6).stream()
                .map(order -> order.stream().map(index -> index / 2).toList())
                .distinct()
                .toList();
        for (List<Integer> order : arrivals) {
            restart();
            Client client = join();
            long unit = world.spawn(UNIT);
            Packets spawn = commitAndHold(client);
            HEALTH.set(world, unit, 1);
            Packets update = commitAndHold(client);
            world.despawn(unit);
            List<Packets> packets = List.of(spawn, update, commitAndHold(client));

            order.forEach(index -> client.deliverAndAck(packets.get(index)));

            assertThat(client.replica.actorCount()).as("order %s", order).isZero();
            settle();
            assertThat(String.join(",", client.calls.all()))
                    .matches("|spawn( health|,change health)?,despawn DESTROYED");
        }
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void aRemovalIsRepeatedUntilAcknowledgedEvenIfTheSpawnNeverWas(boolean destroy) {
        Client client = join();
        long unit = world.spawn(UNIT);
        client.deliver(commitAndHold(client));
        client.reply();

        if (destroy) {
            world.despawn(unit);
        } else {
            world.setVisibility(client.connection, unit, Visibility.HIDDEN);
        }
        commitAndDrop(client);
        awaitPackets(client);
        settle();

        assertThat(client.calls.all()).containsExactly("spawn", destroy ? "despawn DESTROYED" : "despawn LEFT_VIEW");
    }

    @ParameterizedTest
    @ValueSource(ints = {0, 62, 63, 64, 65, 66, 300})
    void aSpawnThatArrivesAfterItsDespawnRevivesNothing(int ticksLate) {
        long clock = world.spawn(UNIT);
        Client client = join();
        long crate = world.spawn(CRATE);
        Packets spawn = commitAndHold(client);
        world.despawn(crate);
        tick();
        for (int i = 1; i <= ticksLate; i++) {
            SCORE.set(world, clock, i);
            tick();
        }

        client.deliver(spawn);

        assertThat(client.calls.about(crate)).isEmpty();
    }

    @Test
    void aClosedConnectionLeavesItsActorsUnownedAndItsPlaceClean() {
        long unit = world.spawn(UNIT);
        long hidden = world.spawn(CRATE);
        GOLD.set(world, unit, 9);
        PLAN.set(world, unit, 9);
        Client leaver = join();
        world.setOwner(unit, leaver.connection);
        world.setGroup(unit, 1);
        world.joinGroup(leaver.connection, 1);
        world.setVisibility(leaver.connection, hidden, Visibility.HIDDEN);
        settle();

        leaver.connection.close();
        tick();
        Client next = join();

        assertThat(leaver.connection.closeReason()).isEqualTo(CloseReason.REQUESTED);
        assertThat(world.ownerOf(unit)).isNull();
        assertThat(world.connectionCount()).isOne();
        assertThat(GOLD.get(next.replica, unit) + PLAN.get(next.replica, unit)).isZero();
        assertThat(next.replica.exists(hidden)).isTrue();
    }
}
