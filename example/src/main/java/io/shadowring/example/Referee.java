package io.shadowring.example;

import io.shadowring.server.Connection;
import io.shadowring.server.World;

/** Ends a timed match: it stops play, waits until every client is up to date, and tells each what it should hold. */
final class Referee {
    private final World world;
    private final WhistleWriter whistle;
    private final int ticks;
    private final int players;
    private int played;
    private boolean blown;

    /** With 0 ticks the match never ends. Otherwise they count from when all the players are there. */
    Referee(World world, int ticks, int players) {
        this.world = world;
        this.ticks = ticks;
        this.players = players;
        whistle = new WhistleWriter(world);
    }

    /** Whether the game may play this tick. Call it once in each. */
    boolean allowsTick() {
        if (!isTimeUp()) {
            played += ticks > 0 && (played > 0 || world.connectionCount() >= players) ? 1 : 0;
            return true;
        }
        if (!blown && isSettled()) {
            blown = true;
            for (int i = 0; i < world.connectionCount(); i++) {
                Connection client = world.connectionAt(i);
                whistle.start().checksum(Checksum.of(world.committed(), client)).send(client);
            }
        }
        return false;
    }

    boolean isTimeUp() {
        return ticks > 0 && played == ticks;
    }

    boolean isFinished() {
        return isTimeUp() && world.connectionCount() == 0;
    }

    private boolean isSettled() {
        for (int i = 0; i < world.connectionCount(); i++) {
            if (!world.connectionAt(i).isSettled()) {
                return false;
            }
        }
        return true;
    }
}
