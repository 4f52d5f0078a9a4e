package io.shadowring.replica;

/** Why an actor is no longer on a replica. */
public enum DespawnCause {
    /** The connection stopped seeing it. It may return, with the same handle. */
    LEFT_VIEW,
    /** The server despawned it. */
    DESTROYED
}
