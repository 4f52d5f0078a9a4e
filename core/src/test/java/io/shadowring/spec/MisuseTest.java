package io.shadowring.spec;

import static io.shadowring.layout.ActorReader.NO_ACTOR;
import static io.shadowring.spec.Game.BAG;
import static io.shadowring.spec.Game.CRATE;
import static io.shadowring.spec.Game.HEALTH;
import static io.shadowring.spec.Game.HIT;
import static io.shadowring.spec.Game.NAME;
import static io.shadowring.spec.Game.ORDER;
import static io.shadowring.spec.Game.SCHEMA;
import static io.shadowring.spec.Game.SPARK;
import static io.shadowring.spec.Game.UNIT;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.shadowring.Counter;
import io.shadowring.Receipt;
import io.shadowring.layout.Cmd;
import io.shadowring.layout.EventType;
import io.shadowring.layout.Fields;
import io.shadowring.layout.Payload;
import io.shadowring.layout.Relevance;
import io.shadowring.layout.RepLayout;
import io.shadowring.layout.Types;
import io.shadowring.replica.ReplicaConfig;
import io.shadowring.replica.ReplicaListener;
import io.shadowring.server.CloseReason;
import io.shadowring.server.SendResult;
import io.shadowring.server.Visibility;
import io.shadowring.server.World;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.agrona.concurrent.UnsafeBuffer;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;
import org.junit.jupiter.api.Test;

/** Misuse is an exception that names its cause and changes nothing, and a bad packet is counted and dropped whole. */
class MisuseTest extends Scenario {
    @Test
    void aLayoutCannotGainAPropertyThatHasNoPlaceInItsRow() {
        RepLayout.Builder builder = RepLayout.builder("late");
        Fields kept = builder.add("pose", Types.struct(members -> {
            members.add("x", Types.int32());
            return members;
        }));
        builder.build();
        RepLayout.Builder early = RepLayout.builder("early");
        RepLayout.Builder nested = RepLayout.builder("nested");

        assertRefused(IllegalStateException.class, "struct=pose", () -> kept.add("y", Types.int64()));
        assertRefused(
                IllegalStateException.class,
                "inside a struct",
                () -> early.add("pose", Types.struct(members -> early.build())),
                () -> nested.add("pose", Types.struct(members -> nested.add("x", Types.int32()))));
    }

    @Test
    void aGamesOwnSubclassCannotHandAddressesToAProperty() {
        assertRefused(UnsupportedOperationException.class, "only the engine", OwnPayload::new);
    }

    @Test
    void aPayloadKeptPastALaterEventDoesNotReadThatEventsBytes() {
        Client client = join();
        List<Payload> kept = new ArrayList<>();
        client.replica.setListener(new ReplicaListener() {
            @Override
            public void onEvent(long actor, Payload event, long tick) {
                kept.add(event);
            }
        });
        world.events().send(client.connection, HIT.from(world, 1));
        settle();
        world.events().send(client.connection, SPARK.from(world, 2));
        settle();

        assertRefused(
                IllegalStateException.class, "a later event", () -> HIT.number().get(kept.get(0)));
        assertRefused(
                IllegalArgumentException.class,
                "cannot receive",
                () -> client.replica.startIncomingEvent(ORDER.type()));
    }

    @Test
    void aStaleOrInventedHandleNeverReachesTheTenantOfItsSlot() {
        long stale = world.spawn(UNIT);
        world.despawn(stale);
        commit();
        long tenant = world.spawn(UNIT);
        Client client = join();

        for (long handle : new long[] {stale, NO_ACTOR, -1, Long.MAX_VALUE, Long.MIN_VALUE, tenant + 1}) {
            assertRefused(
                    IllegalArgumentException.class,
                    "stale or unknown handle",
                    () -> HEALTH.set(world, handle, 1),
                    () -> NAME.get(world, handle),
                    () -> BAG.add(world, handle),
                    () -> world.despawn(handle),
                    () -> world.setActive(handle, HEALTH, false),
                    () -> world.setOwner(handle, client.connection),
                    () -> world.setVisibility(client.connection, handle, Visibility.HIDDEN),
                    () -> world.events().sendToViewers(handle, HIT.from(world, 1)),
                    () -> HEALTH.get(world.committed(), handle),
                    () -> HEALTH.get(client.replica, handle));
        }
    }

    @Test
    void aPropertyOfAnotherLayoutIsRefused() {
        long crate = world.spawn(CRATE);
        Client client = join();

        assertRefused(
                IllegalArgumentException.class,
                "wrong layout",
                () -> HEALTH.set(world, crate, 1),
                () -> BAG.add(world, crate),
                () -> world.setActive(crate, HEALTH, false),
                () -> HEALTH.get(client.replica, crate),
                () -> HEALTH.set(world.events().start(HIT.type()), 1));
        assertRefused(
                IllegalArgumentException.class,
                "not in the schema",
                () -> world.spawn(RepLayout.builder("stray").build()));
    }

    @Test
    void aFullWorldRefusesMoreUntilACommitMakesRoom() {
        restart(config().maxActors(2).maxConnections(1));
        long[] crates = spawn(CRATE, 2);
        Client client = join();

        assertRefused(IllegalStateException.class, "maxActors=2", () -> world.spawn(CRATE));
        assertRefused(IllegalStateException.class, "maxConnections=1", () -> world.connect(SCHEMA));

        world.despawn(crates[0]);
        client.connection.close();
        commit();
        world.spawn(CRATE);
        assertThat(join().replica.actorCount()).isEqualTo(2);
    }

    @Test
    void argumentsOutOfRangeAreRefusedByName() {
        long crate = world.spawn(CRATE);
        Client client = join();

        assertRefused(
                IllegalArgumentException.class,
                "priority",
                () -> world.setPriority(crate, 0),
                () -> world.setPriority(crate, Float.NaN));
        assertRefused(
                IllegalArgumentException.class,
                "group",
                () -> world.setGroup(crate, -2),
                () -> world.joinGroup(client.connection, -1));
        assertRefused(
                IllegalArgumentException.class, "needs a position", () -> world.setRelevance(crate, Relevance.NEARBY));
        assertRefused(IllegalArgumentException.class, "interval", () -> client.connection.setSendInterval(0));
        assertRefused(
                IllegalArgumentException.class,
                "packetSize",
                () -> config().packetSize(127),
                () -> ReplicaConfig.defaults().withPacketSize(65_508));
        assertRefused(
                IllegalArgumentException.class,
                "bytesPerTick",
                () -> config().bytesPerTick(1199).build());
        try (World other = new World(SCHEMA, config().build())) {
            assertRefused(
                    IllegalArgumentException.class,
                    "another world",
                    () -> world.setOwner(crate, other.connect(SCHEMA)),
                    () -> other.newSender().send(client.connection, new Packets()));
        }
    }

    @Test
    void useAfterCloseIsAnExceptionOrANamedResult() {
        long unit = world.spawn(UNIT);
        Client client = join();
        Payload hit = HIT.from(world, 1);
        Payload order = ORDER.from(client.replica, 1);

        world.close();
        client.replica.close();

        Stream.<ThrowingCallable>of(
                        () -> HEALTH.set(world, unit, 1),
                        () -> HEALTH.get(world, unit),
                        () -> HEALTH.get(world.committed(), unit),
                        () -> world.spawn(UNIT),
                        world::commit,
                        () -> world.connect(SCHEMA),
                        world::newSender,
                        () -> HIT.number().set(hit, 2),
                        () -> world.events().sendToViewers(unit, hit),
                        () -> HEALTH.get(client.replica, unit),
                        () -> client.replica.actorAt(0),
                        () -> ORDER.number().get(order),
                        client::reply)
                .forEach(call ->
                        assertThatIllegalStateException().isThrownBy(call).withMessageContaining("is closed"));
        assertThat(client.connection.send(new Packets())).isEqualTo(SendResult.CLOSED);
        assertThat(client.connection.receive(new UnsafeBuffer(new byte[4]), 0, 4))
                .isEqualTo(Receipt.CLOSED);
        assertThat(client.connection.closeReason()).isEqualTo(CloseReason.WORLD_CLOSED);
    }

    @Test
    void aPacketCutShortIsCountedAndDroppedWhole() {
        Client client = join();
        Arrays.stream(spawn(UNIT, 3)).forEach(unit -> NAME.set(world, unit, "name"));
        Packets packets = commitAndHold(client);

        packets.forEach((buffer, offset, length) ->
                IntStream.range(0, length).forEach(cut -> client.replica.receive(buffer, offset, cut)));

        assertThat(client.replica.counter(Counter.DROPPED_MALFORMED)).isEqualTo(packets.bytes());
        assertThat(client.replica.actorCount()).isZero();
        assertThat(client.reply().count()).isZero();
        assertThat(client.deliver(packets)).containsExactly(Receipt.ACCEPTED);
    }

    @Test
    void anAckOfWhatWasNeverSentIsDropped() {
        Client veteran = join();
        world.spawn(UNIT);
        veteran.deliver(commitAndHold(veteran));
        Client newcomer = connect();

        newcomer.answer(veteran.reply());

        assertThat(newcomer.connection.counter(Counter.DROPPED_MALFORMED)).isOne();
        ticks(2);
        assertThat(newcomer.replica.actorCount()).isOne();
    }

    private void assertRefused(Class<? extends RuntimeException> type, String cause, ThrowingCallable... calls) {
        for (ThrowingCallable call : calls) {
            assertThatThrownBy(call).isInstanceOf(type).hasMessageContaining(cause);
        }
        assertThat(tick()).as("bytes after refused calls").isZero();
    }

    private static final class OwnPayload extends Payload {
        @Override
        public boolean exists(long actor) {
            return true;
        }

        @Override
        protected long locate(Cmd cmd, long actor, long item) {
            return 0;
        }

        @Override
        protected long edit(Cmd cmd, long actor, long item) {
            return 0;
        }

        @Override
        public EventType type() {
            return HIT.type();
        }
    }
}
