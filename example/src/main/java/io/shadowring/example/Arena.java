package io.shadowring.example;

import io.shadowring.codegen.Actor;
import io.shadowring.codegen.Angle;
import io.shadowring.codegen.Bits;
import io.shadowring.codegen.Default;
import io.shadowring.codegen.Event;
import io.shadowring.codegen.Keyed;
import io.shadowring.codegen.Length;
import io.shadowring.codegen.MaxBytes;
import io.shadowring.codegen.MaxItems;
import io.shadowring.codegen.Quantised;
import io.shadowring.codegen.Range;
import io.shadowring.codegen.Reference;
import io.shadowring.codegen.Struct;
import io.shadowring.codegen.Vec2;
import io.shadowring.codegen.VisibleTo;
import io.shadowring.layout.Audience;
import io.shadowring.layout.EventType.Delivery;
import io.shadowring.layout.EventType.Direction;
import io.shadowring.layout.Relevance;
import io.shadowring.layout.Schema;
import java.util.List;

/** All that the server and its clients share. The build writes a layout, a reader and a writer for each interface. */
final class Arena {
    static final int TICKS_PER_SECOND = 30;
    static final long TICK_NANOS = 1_000_000_000L / TICKS_PER_SECOND;
    static final int SIZE = 1200;
    static final int CELL = 80;
    static final int VIEW_CELLS = 3;
    static final int FULL_HEALTH = 100;
    static final int MOST_IN_STACK = 20;
    static final int BAG_SLOTS = 6;
    static final int NAME_BYTES = 16;

    static final Schema SCHEMA = Schema.of(
            List.of(PlayerLayout.LAYOUT, BoltLayout.LAYOUT, PickupLayout.LAYOUT, ScoreLayout.LAYOUT),
            List.of(InputLayout.EVENT, HealLayout.EVENT, TaggedLayout.EVENT, WhistleLayout.EVENT));

    private Arena() {}

    enum Team {
        RED,
        BLUE;

        /** Its group in the world. */
        int group() {
            return this == RED ? 0 : 1;
        }
    }

    enum Item {
        AMMO,
        MEDKIT
    }

    @Struct
    interface Stack {
        Item item();

        @Range(min = 0, max = MOST_IN_STACK)
        int count();
    }

    interface Placed {
        @Quantised(min = 0, max = SIZE, step = 0.125)
        Vec2 position();
    }

    @Actor(relevance = Relevance.NEARBY, position = "position", priority = 4)
    interface Player extends Placed {
        @VisibleTo(Audience.INITIAL_ONLY)
        @MaxBytes(NAME_BYTES)
        String name();

        @VisibleTo(Audience.INITIAL_ONLY)
        Team team();

        @Bits(10)
        Angle facing();

        /** Clients jump instead of glide when this changes. */
        int respawns();

        /** The other team reads 0. */
        @VisibleTo(Audience.GROUP)
        @Range(min = 0, max = FULL_HEALTH)
        int health();

        /** True on one client only, which is how that client finds its own player. */
        @VisibleTo(Audience.OWNER)
        boolean mine();

        @VisibleTo(Audience.OWNER)
        @MaxItems(BAG_SLOTS)
        Keyed<Stack> bag();
    }

    @Actor(relevance = Relevance.NEARBY, position = "position")
    interface Bolt extends Placed {
        Team team();

        Angle heading();

        Reference shooter();

        @Range(min = 0, max = 20)
        @Default("20")
        int ticksLeft();
    }

    @Actor(relevance = Relevance.NEARBY, position = "position")
    interface Pickup extends Placed {
        Stack contents();
    }

    @Actor
    interface Score {
        /** By {@link Team#group()}. */
        @Length(2)
        int[] points();
    }

    /** Sent in every tick, so a lost one needs no repair. */
    @Event(direction = Direction.TO_SERVER, delivery = Delivery.UNRELIABLE)
    interface Input {
        boolean moving();

        Angle heading();

        boolean firing();

        Angle aim();
    }

    /** Uses a medkit. */
    @Event(direction = Direction.TO_SERVER)
    interface Heal {}

    /** Sent to all who see a player when it runs out of health. */
    @Event(direction = Direction.TO_CLIENT)
    interface Tagged {
        /** Absent on a client that does not see the shooter. */
        Reference by();
    }

    /** Ends a timed match, with the server's account of what this client should hold. */
    @Event(direction = Direction.TO_CLIENT)
    interface Whistle {
        long checksum();
    }
}
