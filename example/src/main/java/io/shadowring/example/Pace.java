package io.shadowring.example;

import java.util.concurrent.locks.LockSupport;

/** Keeps a loop to the tick rate. After a long stall it goes on from the present, with no burst to catch up. */
final class Pace {
    private static final long MOST_BEHIND_NANOS = 5 * Arena.TICK_NANOS;

    private long due = System.nanoTime();

    void awaitTick() {
        due += Arena.TICK_NANOS;
        if (System.nanoTime() - due > MOST_BEHIND_NANOS) {
            due = System.nanoTime();
        }
        while (due - System.nanoTime() > 0) {
            LockSupport.parkNanos(due - System.nanoTime());
        }
    }
}
