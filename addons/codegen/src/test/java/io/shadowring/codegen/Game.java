package io.shadowring.codegen;

import io.shadowring.layout.Audience;
import io.shadowring.layout.EventType.Delivery;
import io.shadowring.layout.EventType.Direction;
import io.shadowring.layout.Relevance;
import java.util.List;

/** Declarations that use every type and setting. */
interface Game {
    enum Team {
        RED,
        BLUE
    }

    @Struct
    interface Stack {
        @Range(min = 0, max = 99)
        @Default("1")
        int count();

        Vec2 at();

        Reference giver();
    }

    @Struct
    interface Gear {
        Stack hand();

        @MaxItems(4)
        Keyed<Team> badges();
    }

    interface Placed {
        @Quantised(
                min = {-500, 0, -500},
                max = 500,
                step = 0.25)
        Vec3 position();
    }

    @Actor(
            relevance = Relevance.NEARBY,
            position = {"position.x", "position.z"},
            priority = 2.5f)
    interface Player extends Placed {
        @Default("true")
        boolean alive();

        byte mood();

        short rank();

        int score();

        long seed();

        @Range(min = 0, max = 100)
        @Default("100")
        int health();

        @Range(min = 1, max = Long.MAX_VALUE)
        @VisibleTo(Audience.OWNER)
        long gold();

        @Default("NaN")
        float speed();

        @Quantised(min = 0, max = 1, step = 0.125)
        @VisibleTo(Audience.SKIP_OWNER)
        float charge();

        double mass();

        @Quantised(min = 0, max = 10, step = 0.01)
        @VisibleTo(Audience.GROUP)
        double timer();

        @Default("BLUE")
        @VisibleTo(Audience.INITIAL_ONLY)
        Team team();

        @MaxBytes(32)
        @Default("\"$L\" \\u \n */ é")
        String name();

        @MaxBytes(8)
        @Default("00fF")
        byte[] token();

        @Default({"1", "2"})
        Vec2 aim();

        @Bits(8)
        Angle heading();

        Quaternion rotation();

        Reference target();

        Gear gear();

        @Length({2, 3})
        @Range(min = 0, max = 9)
        int[][] grid();

        @Length(2)
        Stack[] belt();

        @MaxItems(100)
        List<Integer> laps();

        @MaxItems(10)
        List<Vec2> path();

        @MaxItems(100)
        Keyed<Stack> bag();
    }

    @Actor(name = "Box", position = "at", sendInterval = 3)
    interface Crate {
        Stack contents();

        Vec2 at();
    }

    @Event(direction = Direction.TO_CLIENT)
    interface Loot {
        Stack stack();

        @MaxBytes(16)
        String note();
    }

    @Event(direction = Direction.TO_SERVER, delivery = Delivery.UNRELIABLE)
    interface Move {
        Vec2 towards();
    }
}
