package io.shadowring.send;

/** A connection's round trip in ticks, and from it how long to wait for an ack. 1 is an ack before the next tick. */
final class RoundTrip {
    /** No wait is longer, unless the measured round trip is more than half of it. */
    private static final int LONGEST_WAIT = 64;

    private static final int MOST_DOUBLINGS = 6;
    private static final float GAIN = 0.125f;
    private static final float UNMEASURED = 12;

    private float smoothed = UNMEASURED;
    private float deviation;
    private boolean measured;
    private int doublings;

    /** The estimate, or 0 before the first ack. */
    float ticks() {
        return measured ? smoothed : 0;
    }

    void sample(long ticks) {
        // The ack that ends a blackout says little of the link, so a sample is capped at twice the longest wait.
        float sample = (float) Math.min(ticks, 2L * longestWait());
        if (measured) {
            deviation += (Math.abs(sample - smoothed) - deviation) * GAIN;
            smoothed += (sample - smoothed) * GAIN;
        } else {
            smoothed = sample;
            deviation = (sample - 1) / 4;
            measured = true;
        }
        doublings = 0;
    }

    /** The age at which a packet is given up when a later one has been acknowledged. */
    int overtakenAfter() {
        return Math.min(longestWait(), (int) (smoothed + 2 * deviation + 0.5f));
    }

    /** The age at which a packet is given up when nothing later has been acknowledged. */
    int timeout() {
        return Math.min(longestWait(), (int) Math.min(1 << 20, smoothed + 4 * deviation + 2.5f) << doublings);
    }

    void backOff() {
        doublings = Math.min(MOST_DOUBLINGS, doublings + 1);
    }

    private int longestWait() {
        return (int) Math.min(1 << 20, Math.max(LONGEST_WAIT, 2 * smoothed));
    }
}
