package io.shadowring;

/** What a connection, a world and a replica count, from their start. Reading one allocates nothing. */
public enum Counter {
    PACKETS_SENT,
    BYTES_SENT,
    /** Every packet handed in, dropped ones too. */
    PACKETS_RECEIVED,
    BYTES_RECEIVED,
    /** Packets that the server gave up on and repaired. */
    PACKETS_LOST,
    /** Times that an actor's change was put off: over budget, still in fragments, or overtaken by a commit. */
    ACTORS_DEFERRED,
    /** See {@link Receipt#DUPLICATE}. */
    DROPPED_DUPLICATE,
    /** See {@link Receipt#STALE}. */
    DROPPED_STALE,
    /** See {@link Receipt#MALFORMED}. */
    DROPPED_MALFORMED,
    /** See {@link Receipt#NO_ROOM}. */
    DROPPED_NO_ROOM,
    /** Events handed to the game. */
    EVENTS_DELIVERED,
    /** Events not handed to the game: their actor was absent, or was not the sender's. */
    EVENTS_REFUSED,
    /** Unreliable events that found the connection's queue full. */
    EVENTS_OVERFLOWED
}
