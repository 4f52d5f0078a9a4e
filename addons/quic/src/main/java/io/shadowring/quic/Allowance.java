package io.shadowring.quic;

/**
 * Turns a connection's congestion window into bytes per tick, so that the engine chooses what waits, by priority and
 * with the newest values, and stale packets do not pile up in QUIC. The network thread owns it.
 *
 * <p>QUIC does not say how much it has queued. But it sends whenever its window has room, so a flush that sends
 * anything found the queue empty, and one that sends nothing found the window full.
 */
final class Allowance {
    /** A window grows only while it is full, so offer a little more than it takes. */
    private static final double HEADROOM = 1.25;
    /** What is kept of the offer each time that the window is still full. */
    private static final double BACK_OFF = 0.75;
    /** QUIC's first window. */
    private static final int FIRST_PACKETS = 10;
    /** The path is measured by sending, so a packet is allowed at least this often. */
    private static final int LONGEST_WAIT_TICKS = 16;

    private final int packetSize;
    private double offer = HEADROOM;

    Allowance(int packetSize) {
        this.packetSize = packetSize;
    }

    int first() {
        return FIRST_PACKETS * packetSize;
    }

    /** The bytes per tick after a flush. They may be less than a packet. */
    int update(boolean sentAnything, long windowBytes, long roundTripNanos, long tickNanos) {
        offer = sentAnything ? HEADROOM : offer * BACK_OFF;
        double carried = (double) windowBytes * tickNanos / Math.max(1, roundTripNanos);
        double most = Protocol.QUEUED_DATAGRAMS / 2.0 * packetSize;
        return (int) Math.max((double) packetSize / LONGEST_WAIT_TICKS, Math.min(offer * carried, most));
    }
}
