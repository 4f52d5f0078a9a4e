package io.shadowring.testing;

/**
 * How a simulated link misbehaves. Start from {@link #NONE}.
 *
 * @param loss the chance, from 0 to 1, that a packet is lost, in each direction
 * @param duplication the chance that a packet which is not lost arrives twice
 * @param roundTripTicks from a send to its ack; 1 is an ack before the next tick
 * @param jitterTicks the most extra ticks, chosen for each packet in each direction; above 0 it reorders packets
 */
public record Faults(double loss, double duplication, int roundTripTicks, int jitterTicks) {
    /** A perfect link. */
    public static final Faults NONE = new Faults(0, 0, 1, 0);

    /** Checks the values. */
    public Faults {
        if (!(loss >= 0 && loss <= 1 && duplication >= 0 && duplication <= 1)) {
            throw new IllegalArgumentException(
                    "a chance must be from 0 to 1: loss=" + loss + " duplication=" + duplication);
        }
        if (roundTripTicks < 1 || jitterTicks < 0 || jitterTicks == Integer.MAX_VALUE) {
            throw new IllegalArgumentException(
                    "the round trip must be at least 1 and the jitter at least 0: roundTripTicks=" + roundTripTicks
                            + " jitterTicks=" + jitterTicks);
        }
    }

    /** The round trip's share on the way to the client, for {@link Pipe#setFaults}. */
    public int delayToClient() {
        return (roundTripTicks - 1) / 2;
    }

    /** The round trip's share on the way back. */
    public int delayToServer() {
        return roundTripTicks / 2;
    }

    public Faults withLoss(double value) {
        return new Faults(value, duplication, roundTripTicks, jitterTicks);
    }

    public Faults withDuplication(double value) {
        return new Faults(loss, value, roundTripTicks, jitterTicks);
    }

    public Faults withRoundTrip(int ticks) {
        return new Faults(loss, duplication, ticks, jitterTicks);
    }

    public Faults withJitter(int ticks) {
        return new Faults(loss, duplication, roundTripTicks, ticks);
    }
}
