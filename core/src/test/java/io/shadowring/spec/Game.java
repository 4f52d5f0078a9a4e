package io.shadowring.spec;

import static io.shadowring.layout.ActorReader.NO_ACTOR;
import static io.shadowring.layout.ActorReader.NO_ITEM;

import io.shadowring.layout.ArrayProperty;
import io.shadowring.layout.Audience;
import io.shadowring.layout.BooleanProperty;
import io.shadowring.layout.EventType;
import io.shadowring.layout.EventType.Delivery;
import io.shadowring.layout.EventType.Direction;
import io.shadowring.layout.FloatProperty;
import io.shadowring.layout.IntProperty;
import io.shadowring.layout.KeyedProperty;
import io.shadowring.layout.Payload;
import io.shadowring.layout.ReferenceProperty;
import io.shadowring.layout.Relevance;
import io.shadowring.layout.RepLayout;
import io.shadowring.layout.Schema;
import io.shadowring.layout.StringProperty;
import io.shadowring.layout.Types;
import io.shadowring.layout.Vec2Property;
import io.shadowring.replica.Replica;
import io.shadowring.server.World;
import io.shadowring.testing.Faults;
import java.util.List;

/** The layouts and events that most specifications share. */
final class Game {
    record Motion(BooleanProperty playing, FloatProperty speed) {}

    record Stack(IntProperty count, ReferenceProperty maker) {}

    private static final RepLayout.Builder UNITS = RepLayout.builder("unit");
    static final IntProperty HEALTH = UNITS.add("health", Types.ranged(0, 1000).withDefault(100));
    static final IntProperty SCORE = UNITS.add("score", Types.int32());
    static final FloatProperty HEAT = UNITS.add("heat", Types.float32());
    static final StringProperty NAME = UNITS.add("name", Types.string(64));
    static final Motion MOTION = UNITS.add(
            "motion", Types.struct(s -> new Motion(s.add("playing", Types.bool()), s.add("speed", Types.float32()))));
    static final ReferenceProperty TARGET = UNITS.add("target", Types.reference());
    static final ArrayProperty<IntProperty> PATH = UNITS.add("path", Types.array(Types.int32(), 100_000));
    static final KeyedProperty<Stack> BAG = UNITS.add(
            "bag",
            Types.keyed(
                    Types.struct(s -> new Stack(s.add("count", Types.int32()), s.add("maker", Types.reference()))),
                    100_000));
    static final IntProperty GOLD = UNITS.add("gold", Types.int32(), Audience.OWNER);
    static final KeyedProperty<IntProperty> HAND = UNITS.add("hand", Types.keyed(Types.int32(), 1000), Audience.OWNER);
    static final IntProperty BOUNTY = UNITS.add("bounty", Types.int32(), Audience.SKIP_OWNER);
    static final IntProperty PLAN = UNITS.add("plan", Types.int32(), Audience.GROUP);
    static final IntProperty RACE = UNITS.add("race", Types.int32(), Audience.INITIAL_ONLY);
    static final RepLayout UNIT = UNITS.build();

    private static final RepLayout.Builder CRATES = RepLayout.builder("crate");
    static final FloatProperty WEIGHT = CRATES.add("weight", Types.float32());
    static final RepLayout CRATE = CRATES.build();

    private static final RepLayout.Builder SCOUTS = RepLayout.builder("scout");
    static final Vec2Property PLACE = SCOUTS.add("place", Types.vec2(Types.float32()));
    static final FloatProperty NOISE = SCOUTS.add("noise", Types.float32());
    static final RepLayout SCOUT =
            SCOUTS.position(PLACE.x(), PLACE.y()).relevance(Relevance.NEARBY).build();

    private static final RepLayout.Builder SCROLLS = RepLayout.builder("scroll");
    static final StringProperty TEXT = SCROLLS.add("text", Types.string(60_000));
    static final RepLayout SCROLL = SCROLLS.build();

    /** An event whose payload is one number. */
    record Signal(EventType type, IntProperty number) {
        static Signal of(String name, Direction direction, Delivery delivery) {
            RepLayout.Builder payload = RepLayout.builder(name);
            IntProperty number = payload.add("number", Types.int32());
            return new Signal(new EventType(payload.build(), direction, delivery), number);
        }

        Payload from(World world, int value) {
            return filled(world.events().start(type), value);
        }

        Payload from(Replica replica, int value) {
            return filled(replica.startEvent(type), value);
        }

        private Payload filled(Payload event, int value) {
            number.set(event, value);
            return event;
        }
    }

    static final Signal HIT = Signal.of("hit", Direction.TO_CLIENT, Delivery.RELIABLE);
    static final Signal SPARK = Signal.of("spark", Direction.TO_CLIENT, Delivery.UNRELIABLE);
    static final Signal ORDER = Signal.of("order", Direction.TO_SERVER, Delivery.RELIABLE);
    static final Signal AIM = Signal.of("aim", Direction.TO_SERVER, Delivery.UNRELIABLE);

    static final Schema SCHEMA =
            Schema.of(List.of(UNIT, CRATE, SCOUT, SCROLL), List.of(HIT.type(), SPARK.type(), ORDER.type(), AIM.type()));

    /** Loss, duplication, delay and reordering at once. */
    static final Faults ROUGH = new Faults(0.2, 0.05, 4, 3);

    /** Nothing gets through. */
    static final Faults BLACKOUT = Faults.NONE.withLoss(1);

    private Game() {}

    /** An event as its name and its first value, such as {@code hit 3}. */
    static String describe(Payload event) {
        return event.type().name() + " "
                + event.bits(event.type().payload().cmds().get(0), NO_ACTOR, NO_ITEM);
    }
}
