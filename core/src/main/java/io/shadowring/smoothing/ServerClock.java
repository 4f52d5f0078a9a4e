package io.shadowring.smoothing;

/**
 * Estimates the server's tick from the times at which packets arrive. One thread owns it.
 *
 * <p>It reads no clock: pass nanoseconds from any one steady source, such as {@link System#nanoTime()}. It runs on while
 * no packets come, as in an idle world. Make a new one for each connection.
 */
public final class ServerClock {
    /** Enough to bridge one lost packet. */
    public static final double DEFAULT_DELAY_TICKS = 2;

    private static final double NANOS_PER_SECOND = 1e9;
    /** The estimate follows the earliest arrival of the last one or two windows, so it forgets drift. */
    private static final double WINDOW_SECONDS = 1;
    /** The render tick closes on its target by a factor of e in this time. */
    private static final double EASING_SECONDS = 1;

    private static final double JITTER_SECONDS = 1;
    private static final double MOST_JITTER_GAIN = 0.125;
    private static final double MOST_LATENESS_SECONDS = 0.25;
    /** Lateness spread evenly up to some bound has a mean of half of it. */
    private static final double JITTER_MARGIN = 2;

    private final double ticksPerSecond;
    private final double delayTicks;
    private long originNanos;
    private long newestTick = -1;
    private double newestSeconds;
    private double windowStart;
    // The server's tick at the origin, according to the earliest arrival of each window.
    private double offset;
    private double previousOffset;
    private double latenessTicks;
    private double renderTick = Double.NaN;
    private double renderSeconds;

    /** A clock with the {@link #DEFAULT_DELAY_TICKS default delay}. */
    public ServerClock(double ticksPerSecond) {
        this(ticksPerSecond, DEFAULT_DELAY_TICKS);
    }

    /**
     * A clock that has seen no packet.
     *
     * @param ticksPerSecond the server's nominal rate of commits
     * @param delayTicks how far rendering stays behind on a steady link: the ticks from one update to the next, and as
     *     many again for each packet in a row that may be lost. Measured jitter is added.
     */
    public ServerClock(double ticksPerSecond, double delayTicks) {
        if (!(ticksPerSecond > 0
                && Double.isFinite(ticksPerSecond)
                && delayTicks >= 0
                && Double.isFinite(delayTicks))) {
            throw new IllegalArgumentException("the rate must be a positive number and the delay at least 0:"
                    + " ticksPerSecond=" + ticksPerSecond + " delayTicks=" + delayTicks);
        }
        this.ticksPerSecond = ticksPerSecond;
        this.delayTicks = delayTicks;
    }

    /** Takes {@code replica.tick()} after packets are applied. It ignores a tick that is not new, so call it each frame. */
    public void observe(long tick, long nowNanos) {
        if (tick <= newestTick) {
            return;
        }
        if (newestTick < 0) {
            originNanos = nowNanos;
        }
        double now = Math.max(newestSeconds, seconds(nowNanos));
        double sample = tick - now * ticksPerSecond;
        if (newestTick < 0 || now - windowStart >= WINDOW_SECONDS) {
            previousOffset = newestTick < 0 || now - windowStart >= 2 * WINDOW_SECONDS ? sample : offset;
            offset = sample;
            windowStart = now;
        }
        offset = Math.max(offset, sample);
        double lateness = Math.min(Math.max(offset, previousOffset) - sample, MOST_LATENESS_SECONDS * ticksPerSecond);
        // Weighted by time, so that the burst after a stall counts as one packet.
        latenessTicks +=
                (lateness - latenessTicks) * Math.min(MOST_JITTER_GAIN, (now - newestSeconds) / JITTER_SECONDS);
        newestTick = tick;
        newestSeconds = now;
    }

    /** Whether it has observed a tick. Until then both estimates are -1, which is before every actor's spawn. */
    public boolean isStarted() {
        return newestTick >= 0;
    }

    /**
     * The tick that a packet on the link's quickest path would carry if it arrived now. The server itself is ahead of
     * this by the one-way latency. Unlike {@link #renderTick}, it takes corrections at once, in either direction.
     */
    public double serverTick(long nowNanos) {
        return isStarted() ? Math.max(offset, previousOffset) + seconds(nowNanos) * ticksPerSecond : -1;
    }

    /** How far the render tick aims to be behind {@link #serverTick}: the delay and a margin for jitter. */
    public double delayTicks() {
        return delayTicks + JITTER_MARGIN * latenessTicks;
    }

    /** The tick to draw now. It never goes back or jumps: it takes a correction by running faster or slower. */
    public double renderTick(long nowNanos) {
        if (!isStarted()) {
            return -1;
        }
        double now = seconds(nowNanos);
        double target = serverTick(nowNanos) - delayTicks();
        if (Double.isNaN(renderTick)) {
            renderTick = target;
            renderSeconds = now;
        } else if (now > renderSeconds) {
            double elapsed = now - renderSeconds;
            double coasted = renderTick + elapsed * ticksPerSecond;
            double eased = coasted - (target - coasted) * Math.expm1(-elapsed / EASING_SECONDS);
            renderTick = Math.max(renderTick, eased);
            renderSeconds = now;
        }
        return renderTick;
    }

    private double seconds(long nanos) {
        return (nanos - originNanos) / NANOS_PER_SECOND;
    }
}
