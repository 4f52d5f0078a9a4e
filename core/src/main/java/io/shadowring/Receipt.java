package io.shadowring;

/** What became of an incoming packet. A dropped packet has no effect beyond its {@link Counter}. */
public enum Receipt {
    /** It was applied whole. */
    ACCEPTED,
    /** The connection is busy on another thread; the packet is applied before its next send. */
    QUEUED,
    /** Dropped: it had arrived before. */
    DUPLICATE,
    /** Dropped: newer packets overtook it by too much. The server repairs it like a loss. */
    STALE,
    /** Dropped: it is not a packet that the other side could have sent. */
    MALFORMED,
    /** Dropped: a memory limit or a queue left no room for it. */
    NO_ROOM,
    /** Dropped: the connection is closed. */
    CLOSED
}
