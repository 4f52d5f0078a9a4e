package io.shadowring.bench.quic;

import java.time.Duration;
import java.util.concurrent.locks.LockSupport;

/** Paces one thread at a fixed rate. Beats missed in a stall are not made up, so a stall shows as a lower rate. */
final class Metronome {
    private final long periodNanos;
    private long next = System.nanoTime();

    Metronome(Duration period) {
        periodNanos = period.toNanos();
    }

    /** Waits for the next beat, and returns false if that was already past. */
    boolean await() {
        next += periodNanos;
        long now = System.nanoTime();
        if (next - now <= 0) {
            next = now;
            return false;
        }
        for (long left = next - now; left > 0; left = next - System.nanoTime()) {
            LockSupport.parkNanos(left);
        }
        return true;
    }
}
