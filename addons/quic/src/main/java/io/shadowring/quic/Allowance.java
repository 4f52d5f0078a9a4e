package io.shadowring.quic;

/**
 * Turns a connection's congestion window into bytes per tick, so that the engine chooses what waits, by priority and
 * with the newest values, and stale packets do not pile up in QUIC. The network thread owns it.
 */
final class Allowance {
    /** A window grows only while it is full, so offer a little more than it takes. */
    private static final double HEADROOM = 1.25;
    /** QUIC's first window. */
    private static final int FIRST_PACKETS = 10;

    private final int packetSize;
    private final long queueBytes;
    private long sentBefore;
    /** What QUIC was given and has not sent. It does not tell, so this is reckoned from its count of bytes. */
    private long waiting;

    Allowance(int packetSize) {
        this.packetSize = packetSize;
        queueBytes = (long) Protocol.QUEUED_DATAGRAMS * packetSize;
    }

    int first() {
        return FIRST_PACKETS * packetSize;
    }

    void onQueued(int bytes) {
        waiting = Math.min(queueBytes, waiting + bytes + Protocol.DATAGRAM_OVERHEAD);
    }

    /** The bytes per tick, given the path's window, round trip and total of bytes sent. */
    int update(long windowBytes, long roundTripNanos, long sentBytes, long tickNanos) {
        waiting = Math.max(0, waiting - (sentBytes - sentBefore));
        sentBefore = sentBytes;
        double carried = (double) windowBytes * tickNanos / Math.max(1, roundTripNanos);
        double allowed = Math.min(HEADROOM * carried, queueBytes / 2.0) - waiting / 2.0;
        return (int) Math.max(packetSize, allowed);
    }
}
