package io.shadowring.spec;

import static io.shadowring.layout.ActorReader.NO_ACTOR;
import static io.shadowring.spec.Game.BLACKOUT;
import static io.shadowring.spec.Game.CRATE;
import static io.shadowring.spec.Game.HEALTH;
import static io.shadowring.spec.Game.HIT;
import static io.shadowring.spec.Game.ROUGH;
import static io.shadowring.spec.Game.SCORE;
import static io.shadowring.spec.Game.SPARK;
import static io.shadowring.spec.Game.UNIT;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import io.shadowring.Counter;
import io.shadowring.EventResult;
import io.shadowring.layout.EventType;
import io.shadowring.layout.EventType.Delivery;
import io.shadowring.layout.EventType.Direction;
import io.shadowring.layout.Payload;
import io.shadowring.layout.Relevance;
import io.shadowring.layout.RepLayout;
import io.shadowring.layout.Schema;
import io.shadowring.layout.StringProperty;
import io.shadowring.layout.Types;
import io.shadowring.layout.Vec2Property;
import io.shadowring.replica.ReplicaListener;
import io.shadowring.server.CloseReason;
import io.shadowring.server.Visibility;
import io.shadowring.server.World;
import io.shadowring.testing.Faults;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Events from the server keep their order, among themselves and with their actor's state. */
class EventTest extends Scenario {
    private long unit;
    private Client client;

    @BeforeEach
    void spawnAndJoin() {
        unit = world.spawn(UNIT);
        client = join();
    }

    @Test
    void anEventGoesToOneConnectionToTheOwnerOrToAllWhoSeeItsActor() {
        Client owner = join();
        Client blind = join();
        assertThat(world.events().sendToOwner(unit, HIT.from(world, 0))).isEqualTo(EventResult.NO_RECIPIENT);
        world.setOwner(unit, owner.connection);
        world.setVisibility(blind.connection, unit, Visibility.HIDDEN);

        world.events().send(blind.connection, HIT.from(world, 1));
        world.events().sendToOwner(unit, HIT.from(world, 2));
        world.events().sendToViewers(unit, HIT.from(world, 3));
        world.events().send(blind.connection, unit, HIT.from(world, 4));
        assertThat(owner.send().count()).as("packets before the commit").isZero();
        settle();

        assertThat(blind.calls.events()).containsExactly("hit 1");
        assertThat(owner.calls.events()).containsExactly("hit 2", "hit 3");
        assertThat(client.calls.events()).containsExactly("hit 3");
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 2, 3})
    void reliableEventsArriveOnceInOrderAndNeverBeforeTheirActorsState(int seed) {
        Client lossy = connect(new Faults(0.4, 0.3, 4, 6), seed);
        List<Integer> numbers = new ArrayList<>();
        lossy.replica.setListener(new ReplicaListener() {
            @Override
            public void onEvent(long actor, Payload event, long tick) {
                numbers.add(HIT.number().get(event));
                assertThat(SCORE.get(lossy.replica, actor))
                        .isGreaterThanOrEqualTo(HIT.number().get(event));
                assertThat(lossy.replica.tickOf(actor)).isGreaterThanOrEqualTo(tick);
            }
        });

        for (int i = 0; i < 600; i++) {
            SCORE.set(world, unit, i);
            world.events().sendToViewers(unit, HIT.from(world, i));
            ticks(i % 2);
        }
        settle();

        assertThat(numbers).isEqualTo(IntStream.range(0, 600).boxed().toList());
    }

    @Test
    void unreliableEventsArriveAtMostOnce() {
        client.link.setFaults(ROUGH.withDuplication(0.8));

        for (int i = 0; i < 200; i++) {
            world.events().sendToViewers(unit, SPARK.from(world, i));
            tick();
        }
        settle();

        assertThat(client.calls.events()).doesNotHaveDuplicates().hasSizeBetween(130, 190);
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void aLastWriteAnEventAndADespawnInOneTickArriveInThatOrderUnderLoss(boolean spawnedThatTick) {
        for (int seed = 0; seed < 25; seed++) {
            restart();
            unit = spawnedThatTick ? NO_ACTOR : world.spawn(UNIT);
            client = connect(new Faults(0.5, 0.2, 3, 4), seed);
            settle();
            client.calls.clear();
            unit = spawnedThatTick ? world.spawn(UNIT) : unit;

            HEALTH.set(world, unit, 0);
            world.events().sendToViewers(unit, HIT.from(world, 1));
            world.despawn(unit);
            settle();

            assertThat(client.calls.all())
                    .as("seed %d", seed)
                    .containsExactly(spawnedThatTick ? "spawn health" : "change health", "hit 1", "despawn DESTROYED");
        }
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 2, 256})
    void anOlderEventThatIsStillPendingBringsTheLastStateBeforeTheDespawn(int queueSize) {
        for (int seed = 0; seed < 60; seed++) {
            restart(config().eventQueueSize(queueSize));
            unit = world.spawn(UNIT);
            client = connect(new Faults(0.35, 0.2, 4, 4), seed);
            settle();
            client.calls.clear();

            world.events().sendToViewers(unit, HIT.from(world, 1));
            tick();
            HEALTH.set(world, unit, 0);
            world.despawn(unit);
            settle();

            assertThat(client.calls.all())
                    .as("seed %d", seed)
                    .containsExactlyInAnyOrder("change health", "hit 1", "despawn DESTROYED")
                    .endsWith("despawn DESTROYED");
            assertThat(client.replica.counter(Counter.EVENTS_REFUSED)).isZero();
        }
    }

    @Test
    void despawnsAfterABurstOfEventsLeaveRoomForLaterEvents() {
        restart(config().eventQueueSize(8));
        long[] crates = spawn(CRATE, 6);
        spawnAndJoin();
        client.link.setFaults(Faults.NONE.withRoundTrip(6));

        LongStream.of(crates).forEach(crate -> world.events().sendToViewers(crate, HIT.from(world, 0)));
        tick();
        LongStream.of(crates).forEach(world::despawn);
        tick();
        world.events().sendToViewers(unit, HIT.from(world, 1));
        settle();

        assertThat(client.connection.isClosed()).isFalse();
        assertThat(client.calls.events()).hasSize(7);
    }

    @Test
    void aQueueThatIsKeptFullDoesNotHoldUpADespawn() {
        restart(config().eventQueueSize(4));
        spawnAndJoin();
        client.link.setFaults(Faults.NONE.withRoundTrip(3));
        world.events().sendToViewers(unit, HIT.from(world, 0));
        tick();
        world.despawn(unit);

        for (int i = 0; i < 30; i++) {
            IntStream.range(0, 4).forEach(number -> world.events().send(client.connection, HIT.from(world, number)));
            tick();
        }

        assertThat(client.replica.exists(unit)).isFalse();
        assertThat(client.connection.isClosed()).isFalse();
    }

    @Test
    void aDespawnedActorLingersOnlyForTheConnectionsThatAwaitItsEvents() {
        Client prompt = join();
        client.link.setFaults(BLACKOUT);

        world.events().sendToViewers(unit, HIT.from(world, 1));
        world.despawn(unit);
        ticks(5);
        long next = world.spawn(CRATE);

        assertThat(prompt.calls.all()).containsExactly("hit 1", "despawn DESTROYED");
        assertThat((int) next).as("the slot").isNotEqualTo((int) unit);
        client.link.setFaults(Faults.NONE);
        settle();
        assertThat(client.calls.about(unit)).containsExactly("hit 1", "despawn DESTROYED");
        assertThat((int) world.spawn(CRATE)).as("the slot").isEqualTo((int) unit);
    }

    @Test
    void actorsThatLingerForAClosedConnectionDoNotCountAgainstAnother() {
        restart(config().maxLingeringActors(2));
        long[] units = spawn(UNIT, 3);
        Client staying = join();
        Client leaving = join();
        staying.link.setFaults(BLACKOUT);
        leaving.link.setFaults(BLACKOUT);
        despawnWithEvent(units[0], staying);
        despawnWithEvent(units[1], leaving);

        leaving.connection.close();
        despawnWithEvent(units[2], staying);

        assertThat(staying.connection.closeReason()).isNull();
    }

    @Test
    void anActorThatLingersForAnotherIsReportedDestroyedAmongThousandsOfChangesToAView() {
        Client prompt = join();
        world.setRelevance(unit, Relevance.EXPLICIT);
        world.setVisibility(prompt.connection, unit, Visibility.SHOWN);
        world.setVisibility(client.connection, unit, Visibility.SHOWN);
        settle();
        prompt.calls.clear();
        client.link.setFaults(BLACKOUT);

        for (long crate : spawn(CRATE, 2000)) {
            world.setVisibility(prompt.connection, crate, Visibility.HIDDEN);
        }
        despawnWithEvent(unit, client);

        assertThat(prompt.calls.about(unit)).containsExactly("despawn DESTROYED");
    }

    private void despawnWithEvent(long actor, Client recipient) {
        world.events().send(recipient.connection, actor, HIT.from(world, 1));
        world.despawn(actor);
        tick();
    }

    @Test
    void aConnectionIsNotSettledWhileAnActorLingersForIt() {
        world.events().sendToViewers(unit, HIT.from(world, 1));
        world.despawn(unit);

        for (int i = 0; i < 10; i++) {
            tick();
            assertThat(client.link.isSettled() && client.replica.exists(unit)).isFalse();
        }
        assertThat(client.link.isSettled()).isTrue();
    }

    @Test
    void hidingAnActorCancelsItsEventsWithoutBlockingLaterOnes() {
        world.events().sendToViewers(unit, HIT.from(world, 1));
        world.events().send(client.connection, HIT.from(world, 2));
        commitAndDrop(client);

        world.setVisibility(client.connection, unit, Visibility.HIDDEN);
        commitAndDrop(client);
        world.setVisibility(client.connection, unit, Visibility.BY_RELEVANCE);
        world.events().sendToViewers(unit, HIT.from(world, 3));
        settle();

        assertThat(client.calls.events()).containsExactly("hit 2", "hit 3");
    }

    @Test
    void anEventWaitingOnTheClientForStateIsDroppedWhenItsActorIsHidden() {
        HEALTH.set(world, unit, 1);
        world.events().sendToViewers(unit, HIT.from(world, 1));
        Packets stateThenEvent = commitAndHold(client);
        client.deliverAndAck(stateThenEvent.only(1));

        world.setVisibility(client.connection, unit, Visibility.HIDDEN);
        world.events().send(client.connection, HIT.from(world, 2));
        settle();

        assertThat(client.calls.all()).containsExactly("despawn LEFT_VIEW", "hit 2");
    }

    @Test
    void aFullQueueIsANamedResultAndLosesNothingQueued() {
        restart(config().eventQueueSize(2));
        client = join();

        assertThat(IntStream.range(0, 3).mapToObj(i -> world.events().send(client.connection, HIT.from(world, i))))
                .containsExactly(EventResult.QUEUED, EventResult.QUEUED, EventResult.QUEUE_FULL);
        settle();
        assertThat(world.events().send(client.connection, HIT.from(world, 3))).isEqualTo(EventResult.QUEUED);
        settle();

        assertThat(client.calls.events()).containsExactly("hit 0", "hit 1", "hit 3");
    }

    @Test
    void aBroadcastThatOverflowsOneQueueClosesThatConnectionAlone() {
        restart(config().eventQueueSize(4));
        spawnAndJoin();
        Client stalled = connect(BLACKOUT, 0);

        for (int i = 0; i < 5; i++) {
            assertThat(stalled.connection.isClosed()).isFalse();
            world.events().sendToViewers(unit, HIT.from(world, i));
            tick();
        }

        assertThat(stalled.connection.closeReason()).isEqualTo(CloseReason.EVENT_OVERFLOW);
        assertThat(world.events().send(stalled.connection, HIT.from(world, 0))).isEqualTo(EventResult.NO_RECIPIENT);
        assertThat(client.calls.events()).hasSize(5);
    }

    @Test
    void unreliableEventsThatOverflowAreOnlyCounted() {
        restart(config().eventQueueSize(4));
        spawnAndJoin();

        IntStream.range(0, 7).forEach(i -> world.events().sendToViewers(unit, SPARK.from(world, i)));
        settle();

        assertThat(client.calls.events()).hasSize(4);
        assertThat(client.connection.counter(Counter.EVENTS_OVERFLOWED)).isEqualTo(3);
    }

    @Test
    void aConnectionThatHoldsTooManyDespawnedActorsIsClosedWithAReason() {
        restart(config().maxLingeringActors(3));
        client = join();
        Client stalled = connect(BLACKOUT, 0);

        for (int i = 0; i < 4; i++) {
            assertThat(stalled.connection.isClosed()).isFalse();
            long crate = world.spawn(CRATE);
            world.events().sendToViewers(crate, HIT.from(world, i));
            world.despawn(crate);
            ticks(3);
        }
        settle();

        assertThat(stalled.connection.closeReason()).isEqualTo(CloseReason.EVENT_OVERFLOW);
        assertThat(client.calls.events()).hasSize(4);
    }

    @Test
    void aBurstOfDespawnsWithEventsClosesNoClientThatKeepsUp() {
        restart(config().maxLingeringActors(8));
        long[] crates = spawn(CRATE, 8);
        client = join();

        for (long crate : crates) {
            world.events().sendToViewers(crate, HIT.from(world, 0));
            world.despawn(crate);
        }
        settle();

        assertThat(client.connection.isClosed()).isFalse();
        assertThat(client.calls.all()).hasSize(16);
    }

    @Test
    void aPayloadIsDescribedLikePropertiesAndStartsFromItsDefaults() {
        RepLayout.Builder builder = RepLayout.builder("say");
        StringProperty words = builder.add("words", Types.string(200).withDefault("..."));
        Vec2Property where = builder.add("where", Types.vec2(Types.quantisedFloat(0, 100, 0.5)));
        EventType say = new EventType(builder.build(), Direction.TO_CLIENT, Delivery.RELIABLE);
        Schema schema = Schema.of(List.of(CRATE), List.of(say));
        restart(schema, config());
        client = connect();
        List<String> heard = new ArrayList<>();
        client.replica.setListener(new ReplicaListener() {
            @Override
            public void onEvent(long actor, Payload event, long tick) {
                heard.add(words.get(event) + " " + where.y().get(event));
            }
        });

        Payload payload = world.events().start(say);
        words.set(payload, "héllo");
        where.set(payload, 1, 2.4f);
        world.events().send(client.connection, payload);
        world.events().send(client.connection, world.events().start(say));
        settle();

        assertThat(heard).containsExactly("héllo 2.5", "... 0.0");
        assertThatIllegalArgumentException()
                .isThrownBy(() -> new World(schema, config().packetSize(200).build()))
                .withMessageContainingAll("must fit in a packet", "say");
    }
}
