package io.shadowring.bench.simulate;

import io.shadowring.layout.Audience;
import io.shadowring.layout.EventType;
import io.shadowring.layout.EventType.Delivery;
import io.shadowring.layout.EventType.Direction;
import io.shadowring.layout.Property;
import io.shadowring.layout.PropertyType;
import io.shadowring.layout.Relevance;
import io.shadowring.layout.RepLayout;
import io.shadowring.layout.Schema;
import io.shadowring.layout.Types;
import java.util.ArrayList;
import java.util.List;

/** Draws a schema: layouts of every type and audience, and events both ways. */
final class Schemas {
    /** The name of a property that starts as large as a packet. */
    static final String BULK = "bulk";
    /** The name of the one whole number that drifts in a crowd. */
    static final String COUNT = "count";

    private static final List<Audience> AUDIENCES = List.of(Audience.values());
    private static final List<Relevance> PLACELESS = List.of(Relevance.GROUP, Relevance.OWNER, Relevance.EXPLICIT);
    private static final List<PropertyType<?>> MOTION =
            List.of(Types.float32(), Types.float32(), Types.vec3(Types.float32()), Types.float64());

    /** The least packet with room for an event of a serial number and two small values. */
    private static final int ROOMY_PACKET = 200;

    private static final int SMALL_BYTES = 12;

    private enum Suit {
        CLUBS,
        HEARTS,
        SPADES
    }

    private final Dice dice;
    private final int packetSize;
    private final boolean crowded;

    Schemas(Dice dice, int packetSize, boolean crowded) {
        this.crowded = crowded;
        this.dice = dice;
        this.packetSize = packetSize;
    }

    Schema schema(int actors) {
        boolean plain = actors > 100;
        // Dozens of records larger than a packet must wait for one another.
        boolean bulky = actors >= 60 && actors < 300 && dice.oneIn(8);
        List<RepLayout> layouts = new ArrayList<>();
        for (int i = dice.of(1, 1, 2, 3); i > 0; i--) {
            String name = "L" + layouts.size();
            layouts.add(crowded ? mover(name) : layout(name, plain, bulky));
        }
        List<EventType> events = new ArrayList<>();
        if (dice.oneIn(2)) {
            for (Direction direction : Direction.values()) {
                for (Delivery delivery : Delivery.values()) {
                    if (dice.percent(80)) {
                        events.add(new EventType(payload("E" + events.size()), direction, delivery));
                    }
                }
            }
        }
        return Schema.of(layouts, events);
    }

    /** A plain layout is small enough for a crowd. */
    private RepLayout layout(String name, boolean plain, boolean bulky) {
        RepLayout.Builder layout = RepLayout.builder(name);
        int interval = dice.oneIn(6) ? dice.between(2, 5) : 1;
        // Public floats are what games send most, and so what has paths of its own.
        boolean floats = dice.oneIn(8);
        boolean restricted = dice.percent(floats ? 20 : 65);
        for (int i = 0, count = dice.between(1, plain ? 2 : 5); i < count; i++) {
            PropertyType<?> type = floats ? dice.pick(MOTION) : property(plain);
            layout.add("p" + i, type, restricted ? dice.pick(AUDIENCES) : Audience.EVERYONE);
        }
        if (bulky) {
            layout.add(BULK, Types.bytes(packetSize));
        }
        if (dice.oneIn(3)) {
            // No guarantee says in which tick of its interval an actor is compared, and so when it would cross a cell.
            Audience audience = interval > 1 ? Audience.INITIAL_ONLY : Audience.EVERYONE;
            layout.position(layout.add("x", axis(), audience), layout.add("y", axis(), audience));
            layout.relevance(dice.oneIn(4) ? Relevance.ALWAYS : Relevance.NEARBY);
        } else if (dice.oneIn(4)) {
            layout.relevance(dice.pick(PLACELESS));
        }
        return layout.sendInterval(interval).priority(dice.of(1, 1, 2, 10)).build();
    }

    private RepLayout mover(String name) {
        RepLayout.Builder layout = RepLayout.builder(name);
        layout.add("place", Types.vec3(Types.float32()));
        layout.add("turn", Types.vec2(Types.float32(), Types.float32()));
        layout.add(COUNT, Types.ranged(0, 200).withDefault(100));
        PropertyType<?> other = dice.oneIn(4) ? property(true) : single();
        layout.add("other", other);
        return layout.build();
    }

    /** The first leaf is a serial number, which tells events apart. */
    private RepLayout payload(String name) {
        RepLayout.Builder payload = RepLayout.builder(name);
        payload.add("serial", Types.int32());
        for (int i = packetSize < ROOMY_PACKET ? 0 : dice.below(3); i > 0; i--) {
            payload.add("v" + i, single());
        }
        return payload.build();
    }

    private PropertyType<? extends Property> axis() {
        int radius = Values.MAP_RADIUS;
        return switch (dice.below(3)) {
            case 0 -> Types.ranged(-radius, radius);
            case 1 -> Types.quantisedFloat(-radius, radius, 0.25);
            default -> Types.float32();
        };
    }

    private PropertyType<?> property(boolean plain) {
        int roll = dice.below(100);
        if (roll < 20) {
            return collection();
        }
        if (roll < 23) {
            return struct(List.of(single(), collection()));
        }
        if (roll < 28 && !plain) {
            int bytes = packetSize * dice.of(1, 1, 2, 5) + dice.between(-40, 10);
            return dice.oneIn(2) ? Types.bytes(bytes) : Types.string(bytes);
        }
        if (roll < 29 && !plain) {
            return Types.fixedArray(whole(), dice.of(31, 32, 33, 63, 64, 65, 130));
        }
        return compound(2);
    }

    private PropertyType<?> collection() {
        int most = dice.of(1, 3, 3, 8, 60);
        return dice.oneIn(2) ? Types.array(compound(1), most) : Types.keyed(compound(1), most);
    }

    private PropertyType<?> compound(int depth) {
        if (depth == 0 || dice.percent(75)) {
            return single();
        }
        return dice.oneIn(3)
                ? Types.fixedArray(compound(depth - 1), dice.between(1, 3))
                : struct(List.of(compound(depth - 1), compound(depth - 1)));
    }

    private static PropertyType<?> struct(List<PropertyType<?>> members) {
        return Types.struct(fields -> {
            for (int i = 0; i < members.size(); i++) {
                fields.add("m" + i, members.get(i));
            }
            return members;
        });
    }

    private PropertyType<?> single() {
        return switch (dice.below(20)) {
            case 0 -> Types.float32().withDefault(dice.oneIn(2) ? 0 : Float.NaN);
            case 1 -> Types.float64().withDefault(dice.oneIn(2) ? 0 : -2.5);
            case 2, 3 -> Types.string(dice.between(2, SMALL_BYTES)).withDefault(dice.oneIn(2) ? "" : "ab");
            case 4 -> Types.bytes(dice.between(1, SMALL_BYTES)).withDefault(new byte[dice.below(2)]);
            case 5, 6, 7 -> Types.reference();
            case 8 -> Types.vec2(Types.float32(), Types.quantisedFloat(-100, 100, 0.01));
            case 9 -> Types.vec3(Types.quantisedFloat(0, 1000, 0.5));
            case 10 -> Types.quaternion(dice.between(2, 24));
            default -> whole();
        };
    }

    private PropertyType<?> whole() {
        return switch (dice.below(10)) {
            case 0 -> Types.bool().withDefault(dice.oneIn(2));
            case 1 -> Types.int8();
            case 2 -> Types.int16().withDefault(dice.between(-3, 3));
            case 3 -> Types.int32().withDefault(dice.of(0, Integer.MIN_VALUE, Integer.MAX_VALUE));
            case 4 -> Types.int64().withDefault(dice.ofLongs(0, Long.MIN_VALUE, Long.MAX_VALUE));
            case 5 -> Types.enumOf(Suit.class).withDefault(dice.pick(List.of(Suit.values())));
            case 6 -> Types.angle(dice.between(1, 24));
            case 7 -> Types.quantisedDouble(-1e6, 1e9, 0.001);
            case 8 -> {
                long one = dice.bits() >> dice.below(Long.SIZE);
                long other = dice.bits() >> dice.below(Long.SIZE);
                yield Types.rangedLong(Math.min(one, other), Math.max(one, other));
            }
            default -> {
                int min = dice.between(-5, 5);
                yield Types.ranged(min, min + dice.of(0, 1, 2, 3, 100));
            }
        };
    }
}
