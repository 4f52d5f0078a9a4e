package io.shadowring.bench.simulate;

import java.util.Locale;
import java.util.function.Supplier;

/** What a match is checked for. */
public enum Check {
    /** Once writes stop and packets get through, each replica is exact and has had its events. */
    CONVERGENCE,
    /** After that, nothing is sent. */
    SILENCE,
    /** A connection that says it is settled or caught up is. */
    SETTLED,
    /** With a perfect link and room in the budget, a replica is exact at every tick. */
    PROMPTNESS,
    /** An actor on a replica is what the server committed at one tick, and never goes back. */
    WHOLE_ACTORS,
    /** Spawns and despawns are balanced, and agree with what the replica holds. */
    LIFECYCLE,
    /** A despawn has a cause that happened. */
    DESPAWN_CAUSE,
    /** Each change has one callback, with the right changed set and previous values. */
    CALLBACKS,
    /** A reference calls back when its target comes or goes. */
    REFERENCES,
    /** Events arrive as often as their type says, in order, between their actor's state and its despawn. */
    EVENTS,
    /** Packets, ticks and intervals keep to their limits. */
    BUDGET,
    /** No honest packet is refused as malformed, and the counters agree with the wire. */
    PACKETS,
    /** A connection's bytes depend on nothing that it may not see. */
    SECRECY,
    /** The world reads back what was written, and misuse throws. */
    MISUSE,
    /** Closing returns all memory. */
    MEMORY,
    /** The engine neither throws nor hangs. */
    CRASH;

    /** Its name in output. */
    public String label() {
        return name().toLowerCase(Locale.ROOT).replace('_', '-');
    }

    void require(boolean condition, Supplier<String> problem) {
        if (!condition) {
            throw broken(problem.get());
        }
    }

    Violation broken(String problem) {
        return new Violation(this, problem);
    }
}
