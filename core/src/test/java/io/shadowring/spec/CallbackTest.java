package io.shadowring.spec;

import static io.shadowring.layout.ActorReader.NO_ACTOR;
import static io.shadowring.spec.Game.BAG;
import static io.shadowring.spec.Game.HEALTH;
import static io.shadowring.spec.Game.NAME;
import static io.shadowring.spec.Game.ORDER;
import static io.shadowring.spec.Game.SCORE;
import static io.shadowring.spec.Game.UNIT;
import static io.shadowring.spec.Game.WEIGHT;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.shadowring.Counter;
import io.shadowring.Receipt;
import io.shadowring.layout.Cmd;
import io.shadowring.replica.Changes;
import io.shadowring.replica.DespawnCause;
import io.shadowring.replica.ReplicaListener;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BiConsumer;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** Callbacks fire once a packet is applied whole, and may throw or call back in. */
class CallbackTest extends Scenario {
    private final List<Object> seen = new ArrayList<>();
    private long first;
    private long second;
    private Client client;

    @BeforeEach
    void spawnAndJoin() {
        first = world.spawn(UNIT);
        second = world.spawn(UNIT);
        NAME.set(world, first, "before");
        BAG.item().count().set(world, first, BAG.add(world, first), 10);
        BAG.item().count().set(world, first, BAG.add(world, first), 20);
        client = join();
    }

    @Test
    void aCallbackSeesTheWholePacketAppliedWithTheTickAndTheChangedProperties() {
        onChange((actor, changes) -> seen.add(List.of(
                HEALTH.get(client.replica, second),
                changes.tick(),
                changes.layout(),
                changes.contains(HEALTH),
                changes.contains(SCORE),
                changes.contains(WEIGHT))));

        hurtBoth();
        tick();

        assertThat(seen).hasSize(2).containsOnly(List.of(1, world.tick(), UNIT, true, false, false));
    }

    @Test
    void aChangeCanReadTheValuesThatTheReplicaHeldBefore() {
        onChange((actor, changes) -> seen.addAll(List.of(
                HEALTH.get(changes.previous(), actor),
                NAME.get(changes.previous(), actor),
                SCORE.get(changes.previous(), actor))));

        HEALTH.set(world, first, 50);
        commitAndDrop(client);
        HEALTH.set(world, first, 1);
        NAME.set(world, first, "a much longer name");
        settle();

        assertThat(seen).containsExactly(100, "before", 0);
    }

    @Test
    void changedItemsRemovedItemsAndDespawnedActorsCanBeReadAsTheyWere() {
        client.replica.setListener(new ReplicaListener() {
            @Override
            public void onItemChanged(long actor, Cmd collection, long item, Changes changes) {
                seen.add(BAG.item().count().get(changes.previous(), actor, item));
            }

            @Override
            public void onItemRemoved(long actor, Cmd collection, long item, Changes changes) {
                onItemChanged(actor, collection, item, changes);
            }

            @Override
            public void onDespawn(long actor, DespawnCause cause, Changes changes) {
                seen.add(NAME.get(changes.previous(), actor));
                seen.add(client.replica.exists(actor));
            }
        });

        BAG.item().count().set(world, first, 0, 11);
        BAG.remove(world, first, 1);
        tick();
        world.despawn(first);
        tick();

        assertThat(seen).containsExactly(10, 20, "before", false);
    }

    @Test
    void changesCannotBeUsedAfterTheirCallback() {
        List<Changes> kept = new ArrayList<>();
        onChange((actor, changes) -> kept.add(changes));
        hurtBoth();
        tick();

        assertThatIllegalStateException()
                .isThrownBy(() -> HEALTH.get(kept.get(0).previous(), first))
                .withMessageContaining("only during their callback");
    }

    @Test
    void aCallbackThatThrowsStopsNeitherTheOthersNorThePacket() {
        onChange((actor, changes) -> {
            seen.add(actor);
            throw new UnsupportedOperationException("from " + actor);
        });
        hurtBoth();
        Packets packets = commitAndHold(client);

        assertThatThrownBy(() -> client.deliver(packets)).hasMessage("from " + first);

        settle();
        assertThat(seen).containsExactly(first, second);
        assertThat(client.connection.counter(Counter.PACKETS_LOST)).isZero();
    }

    @Test
    void joinedListenersAreEachToldInOrderEvenIfOneThrows() {
        ReplicaListener thrower = new ReplicaListener() {
            @Override
            public void onChange(long actor, Changes changes) {
                seen.add(client.calls.all().size());
                throw new UnsupportedOperationException("first");
            }
        };
        client.replica.setListener(ReplicaListener.all(thrower, client.calls));
        hurtBoth();

        assertThatThrownBy(this::tick).hasMessage("first");

        assertThat(seen).containsExactly(0, 1);
        assertThat(client.calls.all()).hasSize(2);
    }

    @Test
    void aCallbackMaySendEventsButNotFeedTheReplica() {
        hurtBoth();
        Packets packets = commitAndHold(client);
        onChange((actor, changes) -> {
            client.replica.sendEvent(NO_ACTOR, ORDER.from(client.replica, 1));
            client.answer(client.reply());
            client.deliver(packets);
        });

        assertThatIllegalStateException()
                .isThrownBy(() -> client.deliver(packets))
                .withMessageContaining("cannot feed");

        assertThat(world.events().poll((from, actor, event) -> {})).isEqualTo(2);
        settle();
    }

    @Test
    void aCallbackThatClosesTheReplicaCancelsTheRestAndFreesItsMemory() {
        onChange((actor, changes) -> {
            client.replica.close();
            seen.add(HEALTH.get(changes.previous(), actor));
        });
        hurtBoth();

        commitAndHold(client).forEach(client.replica::receive);

        assertThat(seen).containsExactly(100);
        assertThat(client.replica.offHeapBytes()).isZero();
    }

    @Test
    void packetsThatASinkRefusesAreRepairedAsLost() {
        hurtBoth();
        commit();

        assertThatThrownBy(() -> client.connection.send((buffer, offset, length) -> {
                    throw new UnsupportedOperationException("socket");
                }))
                .hasMessage("socket");
        settle();

        assertThat(HEALTH.get(client.replica, second)).isOne();
    }

    @Test
    void aSinkMayAnswerAtOnceButNotSendAgain() {
        hurtBoth();
        commit();

        client.connection.send((buffer, offset, length) -> {
            client.replica.receive(buffer, offset, length);
            client.reply().forEach((ack, at, size) -> seen.add(client.connection.receive(ack, at, size)));
            assertThatIllegalStateException().isThrownBy(client::send).withMessageContaining("already sending");
        });

        assertThat(seen).containsExactly(Receipt.QUEUED);
        assertThat(client.connection.isSettled()).isTrue();
    }

    private void hurtBoth() {
        HEALTH.set(world, first, 1);
        HEALTH.set(world, second, 1);
    }

    private void onChange(BiConsumer<Long, Changes> callback) {
        client.replica.setListener(new ReplicaListener() {
            @Override
            public void onChange(long actor, Changes changes) {
                callback.accept(actor, changes);
            }
        });
    }
}
