package io.shadowring.server;

/** Whether one connection sees one actor. */
public enum Visibility {
    /** As the actor's {@link io.shadowring.layout.Relevance} says. */
    BY_RELEVANCE,
    /** It does, whatever the actor's relevance. */
    SHOWN,
    /** It does not, even if it is the owner. */
    HIDDEN
}
