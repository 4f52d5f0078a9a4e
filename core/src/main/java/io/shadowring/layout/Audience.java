package io.shadowring.layout;

/** Which of the connections that see an actor may read a property. The others read its default. */
public enum Audience {
    /** Every connection. */
    EVERYONE,
    /** The actor's owner. */
    OWNER,
    /** Every connection but the actor's owner. */
    SKIP_OWNER,
    /** The members of the actor's group. An owner that is no member does not read it. */
    GROUP,
    /** Every connection. The value is frozen at the actor's first commit, and a later write throws. */
    INITIAL_ONLY;

    /** Whether a connection in this relation to an actor is in the audience. */
    public boolean includes(boolean owner, boolean groupMember) {
        return switch (this) {
            case EVERYONE, INITIAL_ONLY -> true;
            case OWNER -> owner;
            case SKIP_OWNER -> !owner;
            case GROUP -> groupMember;
        };
    }
}
