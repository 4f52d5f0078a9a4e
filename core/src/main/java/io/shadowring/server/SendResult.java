package io.shadowring.server;

/** What a send did. */
public enum SendResult {
    /** The sink was given at least one packet. */
    SENT,
    /** The connection is due nothing until a later commit. */
    NOTHING_DUE,
    /** Another call is inside the connection. Nothing is lost: try again, or on the next tick. */
    BUSY,
    /** The connection or its world is closed. Drop it; {@link Connection#closeReason()} says why. */
    CLOSED
}
