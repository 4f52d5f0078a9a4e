package io.shadowring.server;

/** Why a connection is closed. */
public enum CloseReason {
    /** {@link Connection#close()} was called. */
    REQUESTED,
    /** Its world was closed. */
    WORLD_CLOSED,
    /** The client took reliable events too slowly: its queue filled, or it held too many despawned actors. */
    EVENT_OVERFLOW
}
