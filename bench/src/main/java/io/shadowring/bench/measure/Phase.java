package io.shadowring.bench.measure;

/** The parts of the server's tick. */
public enum Phase {
    /** The game's spawns, despawns and setters. */
    WRITE,
    COMMIT,
    /** Every connection's packets, copied to its own buffer. */
    SEND,
    /** The packets that came back. */
    ACK
}
