package io.shadowring.layout;

/** Which connections see an actor, unless it is explicitly shown to one or hidden from one. */
public enum Relevance {
    /** Every connection. */
    ALWAYS,
    /** Its owner, and the connections whose viewpoint is near its position on the world's grid. */
    NEARBY,
    /** Its owner and the members of its group. */
    GROUP,
    /** Its owner. */
    OWNER,
    /** No connection. */
    EXPLICIT
}
