package io.shadowring.robustness.rig;

import io.shadowring.layout.Audience;
import io.shadowring.layout.Cmd;
import io.shadowring.layout.EventType;
import io.shadowring.layout.EventType.Delivery;
import io.shadowring.layout.EventType.Direction;
import io.shadowring.layout.RepLayout;
import io.shadowring.layout.Schema;
import io.shadowring.layout.Types;
import io.shadowring.server.WorldConfig;
import java.util.List;

/** A schema that reaches every kind of value and record. Each layout starts with the same four properties. */
public final class Game {
    /** The cmd that holds the tick of the actor's first commit. */
    static final int BORN = 0;

    /** The cmd that holds the id of the owning connection, or 0. */
    static final int OWNER = 1;

    /** The cmd that holds the id of the connection that the actor is hidden from, or 0. */
    static final int HIDDEN_FROM = 2;

    /** The cmd that holds the last tick at which the actor followed its script, or 0 while it still does. */
    static final int ENDED = 3;

    static final int FIRST_SCRIPTED = 4;

    /** Small enough that a banner needs fragments. */
    public static final int PACKET_BYTES = 160;

    public static final RepLayout HERO = hero();
    public static final RepLayout CRATE = crate();
    public static final RepLayout DRONE = drone();
    public static final RepLayout BANNER = banner();
    public static final EventType NOTICE = event("notice", Direction.TO_CLIENT, Delivery.RELIABLE);
    public static final EventType SPARK = event("spark", Direction.TO_CLIENT, Delivery.UNRELIABLE);
    public static final EventType ORDER = event("order", Direction.TO_SERVER, Delivery.RELIABLE);
    public static final EventType AIM = event("aim", Direction.TO_SERVER, Delivery.UNRELIABLE);
    public static final Schema SCHEMA =
            Schema.of(List.of(HERO, CRATE, DRONE, BANNER), List.of(NOTICE, SPARK, ORDER, AIM));

    private enum Stance {
        STANDING,
        CROUCHING,
        PRONE
    }

    private Game() {}

    /** Settings with room for this many actors to be replaced in one tick, and a history short enough to overflow. */
    public static WorldConfig.Builder config(int actors) {
        return WorldConfig.builder()
                .maxActors(2 * actors)
                .maxConnections(32)
                .maxLingeringActors(128)
                .packetSize(PACKET_BYTES)
                .historyDepth(8);
    }

    /** The cmd in which an event carries its sender's count of such events. */
    static Cmd serial(EventType type) {
        return type.payload().cmds().get(0);
    }

    /** Throws unless a rule holds. */
    public static void require(boolean holds, String rule) {
        if (!holds) {
            throw new AssertionError(rule);
        }
    }

    private static RepLayout.Builder actor(String name, Audience born) {
        RepLayout.Builder builder = RepLayout.builder(name);
        builder.add("born", Types.int64(), born);
        builder.add("owner", Types.int64());
        builder.add("hiddenFrom", Types.int64());
        builder.add("ended", Types.int64());
        return builder;
    }

    private static RepLayout hero() {
        RepLayout.Builder hero = actor("hero", Audience.INITIAL_ONLY);
        hero.add("at", Types.vec2(Types.quantisedFloat(-500, 500, 0.01)));
        hero.add("stance", Types.enumOf(Stance.class));
        hero.add("name", Types.string(24).withDefault("nobody"));
        hero.add("gold", Types.int32().withDefault(100), Audience.OWNER);
        hero.add("rumour", Types.string(12), Audience.SKIP_OWNER);
        hero.add("target", Types.reference());
        hero.add(
                "bag",
                Types.keyed(
                        Types.struct(item ->
                                List.of(item.add("count", Types.ranged(0, 99)), item.add("label", Types.string(8)))),
                        16));
        hero.add("hand", Types.array(Types.ranged(-9, 52), 6), Audience.OWNER);
        return hero.build();
    }

    private static RepLayout crate() {
        RepLayout.Builder crate = actor("crate", Audience.INITIAL_ONLY);
        crate.add("open", Types.bool());
        crate.add("mass", Types.float32());
        crate.add("heat", Types.float64());
        crate.add("serial", Types.int64());
        return crate.build();
    }

    /** Exact floats and one audience, which is what the fast paths for moves need. */
    private static RepLayout drone() {
        RepLayout.Builder drone = actor("drone", Audience.EVERYONE);
        drone.add("at", Types.vec2(Types.float32()));
        drone.add("fuel", Types.float64());
        return drone.build();
    }

    private static RepLayout banner() {
        RepLayout.Builder banner = actor("banner", Audience.INITIAL_ONLY);
        banner.add("stripes", Types.fixedArray(Types.ranged(0, 7), 18));
        banner.add("picture", Types.bytes(400));
        return banner.build();
    }

    private static EventType event(String name, Direction direction, Delivery delivery) {
        RepLayout.Builder payload = RepLayout.builder(name);
        payload.add("serial", Types.int64());
        payload.add("text", Types.string(8));
        return new EventType(payload.build(), direction, delivery);
    }
}
