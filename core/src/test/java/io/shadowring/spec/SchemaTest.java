package io.shadowring.spec;

import static io.shadowring.layout.ActorReader.NO_ITEM;
import static io.shadowring.spec.Game.CRATE;
import static io.shadowring.spec.Game.HEALTH;
import static io.shadowring.spec.Game.HIT;
import static io.shadowring.spec.Game.SCHEMA;
import static io.shadowring.spec.Game.SCOUT;
import static io.shadowring.spec.Game.UNIT;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import io.shadowring.layout.Audience;
import io.shadowring.layout.EventType;
import io.shadowring.layout.EventType.Delivery;
import io.shadowring.layout.EventType.Direction;
import io.shadowring.layout.Relevance;
import io.shadowring.layout.RepLayout;
import io.shadowring.layout.Schema;
import io.shadowring.layout.SchemaException;
import io.shadowring.layout.Types;
import io.shadowring.replica.Replica;
import io.shadowring.server.Connection;
import java.util.Arrays;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** Mistakes in a schema are reported together, and a client with another schema is told what differs. */
class SchemaTest extends Scenario {
    private static final Consumer<RepLayout.Builder> HEALTH_FIELD = unit -> unit.add("health", Types.ranged(0, 100));
    private static final Consumer<RepLayout.Builder> AMMO_FIELD = unit -> unit.add("ammo", Types.ranged(0, 100));

    @Test
    void everyMistakeInALayoutIsReportedAtOnce() {
        RepLayout.Builder builder =
                RepLayout.builder("bad").priority(0).sendInterval(0).relevance(Relevance.NEARBY);
        builder.add("fine", Types.bool());
        builder.add("twice", Types.bool());
        builder.add("twice", Types.bool());
        builder.add("range", Types.ranged(5, 1));
        builder.add("start", Types.ranged(0, 9).withDefault(10));
        builder.add("step", Types.quantisedFloat(0, 1, -1));
        builder.add("endless", Types.quantisedDouble(0, Double.POSITIVE_INFINITY, 1));
        builder.add("text", Types.string(2).withDefault("abc"));
        builder.add("blob", Types.bytes(0));
        builder.add("angle", Types.angle(25));
        builder.add("row", Types.fixedArray(Types.bool(), 0));
        builder.add("grid", Types.array(Types.array(Types.bool(), 2), 2));
        builder.add("empty", Types.struct(s -> s));

        assertThat(catchThrowableOfType(SchemaException.class, builder::build).problems())
                .extracting(problem -> problem.substring(0, problem.indexOf(':')))
                .containsExactly(
                        "bad.twice",
                        "bad.range",
                        "bad.start",
                        "bad.step",
                        "bad.endless",
                        "bad.text",
                        "bad.blob",
                        "bad.angle",
                        "bad.row",
                        "bad.grid[]",
                        "bad.empty",
                        "bad.*",
                        "bad.*",
                        "bad.*");
    }

    @Test
    void aLayoutPastTheLimitOfLeavesIsRefused() {
        RepLayout.Builder builder = RepLayout.builder("huge");
        builder.add("most", Types.fixedArray(Types.bool(), RepLayout.MAX_CMDS));

        assertThatThrownBy(() -> builder.add("more", Types.bool()))
                .isInstanceOf(SchemaException.class)
                .hasMessageContainingAll("huge.more", "4096");
    }

    @Test
    void aPositionMustBeANumberThatEveryoneMayRead() {
        RepLayout.Builder builder = RepLayout.builder("spy");
        builder.position(builder.add("x", Types.float32(), Audience.OWNER), builder.add("y", Types.bool()));

        assertThatThrownBy(builder::build).hasMessageContainingAll("spy.x: a position", "spy.y: a position");
    }

    @Test
    void aSchemaHasEachNameOnceAndAnEventHasNoCollectionsOrAudiences() {
        assertThatThrownBy(() -> Schema.of(UNIT, CRATE, UNIT, CRATE))
                .hasMessageContainingAll("unit: is in the schema twice", "crate: is in the schema twice");
        assertThatThrownBy(() -> new EventType(UNIT, Direction.TO_CLIENT, Delivery.RELIABLE))
                .hasMessageContainingAll("unit.bag", "unit.gold");
    }

    @Test
    void aClientIsRefusedWithTheNameOfThePropertyThatDiffers() {
        restart(schema(HEALTH_FIELD.andThen(AMMO_FIELD)), config());

        assertRefused(AMMO_FIELD.andThen(HEALTH_FIELD), "server=health", "client=ammo");
        assertRefused(HEALTH_FIELD, "server=ammo", "client=nothing");
        assertRefused(HEALTH_FIELD.andThen(unit -> unit.add("ammo", Types.ranged(0, 99))), "ammo", "max=100", "max=99");
        assertRefused(
                HEALTH_FIELD.andThen(
                        unit -> unit.add("ammo", Types.ranged(0, 100).withDefault(6))),
                "ammo",
                "default=0",
                "default=6");
        assertRefused(HEALTH_FIELD.andThen(unit -> unit.add("ammo", Types.float32())), "ammo", "FLOAT");
        assertRefused(
                HEALTH_FIELD.andThen(unit -> unit.add("ammo", Types.ranged(0, 100), Audience.OWNER)), "ammo", "OWNER");
        assertThat(world.connectionCount()).isZero();
    }

    @Test
    void aClientWithOtherLayoutsOrEventsIsRefused() {
        Schema other = Schema.of(List.of(UNIT, CRATE, SCOUT), List.of(HIT.type()));

        assertThatThrownBy(() -> world.connect(other)).hasMessageContainingAll("server=scroll", "server=spark");
        assertThatThrownBy(() -> world.connect(other.fingerprint())).isInstanceOf(SchemaException.class);
    }

    @Test
    void whatOnlyTheServerUsesIsNoPartOfTheAgreement() {
        Schema tuned = schema(
                HEALTH_FIELD.andThen(unit -> unit.priority(3).sendInterval(2).relevance(Relevance.OWNER)));

        assertThat(tuned.fingerprint()).isEqualTo(schema(HEALTH_FIELD).fingerprint());
    }

    @Test
    void aSchemaRebuiltFromItsBytesReadsTheWorldWithoutTheGamesClasses() {
        Schema rebuilt = Schema.fromBytes(SCHEMA.toBytes());
        long unit = world.spawn(UNIT);
        HEALTH.set(world, unit, 7);
        Connection connection = world.connect(rebuilt);
        commit();

        try (Replica replica = new Replica(rebuilt)) {
            connection.send(replica::receive);

            assertThat(replica.bits(replica.layoutOf(unit).parent("health").cmd(), unit, NO_ITEM))
                    .isEqualTo(7);
        }
    }

    @Test
    void bytesThatAreCutShortOrTooLongAreNoSchema() {
        byte[] bytes = SCHEMA.toBytes();

        IntStream.concat(IntStream.range(0, bytes.length), IntStream.of(bytes.length + 1))
                .forEach(length -> assertThatThrownBy(() -> Schema.fromBytes(Arrays.copyOf(bytes, length)))
                        .isInstanceOf(SchemaException.class)
                        .hasMessageStartingWith("not a valid schema"));
    }

    private void assertRefused(Consumer<RepLayout.Builder> client, String... words) {
        Schema sent = Schema.fromBytes(schema(client).toBytes());
        assertThatThrownBy(() -> world.connect(sent))
                .isInstanceOf(SchemaException.class)
                .hasMessageContainingAll(words);
    }

    private static Schema schema(Consumer<RepLayout.Builder> fields) {
        RepLayout.Builder builder = RepLayout.builder("unit");
        fields.accept(builder);
        return Schema.of(builder.build());
    }
}
