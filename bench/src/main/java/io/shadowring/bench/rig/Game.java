package io.shadowring.bench.rig;

import io.shadowring.bench.measure.Mismatches;
import io.shadowring.layout.Schema;
import io.shadowring.server.World;
import io.shadowring.server.WorldConfig;

/** What a {@link Rig} plays. Only {@link #write} is timed. */
public interface Game {
    Schema schema();

    /** The settings that differ from the defaults. */
    WorldConfig.Builder config();

    /** Fills the new world. */
    default void start(World world, Transport clients) {}

    /** Decides what the next tick writes. */
    void choose(Transport clients);

    void write(World world, Transport clients);

    /** Looks at the clients after every tick, including those in which nothing is written. */
    default void checkTick(Transport clients, Mismatches found) {}

    /** Compares settled clients with the game's own record, which the engine had no part in. */
    default void checkEnd(Transport clients, Mismatches found) {}
}
