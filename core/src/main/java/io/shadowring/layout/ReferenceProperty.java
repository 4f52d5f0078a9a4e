package io.shadowring.layout;

import static io.shadowring.layout.ActorReader.NO_ACTOR;
import static io.shadowring.layout.ActorReader.NO_ITEM;

/** A handle to a reference to an actor. It reads as {@link ActorReader#NO_ACTOR} while the target is not on the reading
 * side, and takes a live actor or {@code NO_ACTOR}. */
public final class ReferenceProperty extends Property {
    ReferenceProperty(Cmd cmd) {
        super(cmd);
    }

    /** The value in an actor. */
    public long get(ActorReader from, long actor) {
        return get(from, actor, NO_ITEM);
    }

    /** The value in an event. */
    public long get(Payload event) {
        return get(event, NO_ACTOR, NO_ITEM);
    }

    /** The value in an item of an actor's collection, named by index or id. */
    public long get(ActorReader from, long actor, long item) {
        long target = from.load(cmd, actor, item);
        return from.exists(target) ? target : NO_ACTOR;
    }

    /** Writes it in an actor. A value that it cannot hold throws {@link IllegalArgumentException}. */
    public void set(ActorWriter to, long actor, long value) {
        set(to, actor, NO_ITEM, value);
    }

    /** Writes it in an event. */
    public void set(Payload event, long value) {
        set(event, NO_ACTOR, NO_ITEM, value);
    }

    /** Writes it in an item of an actor's collection, named by index or id. */
    public void set(ActorWriter to, long actor, long item, long value) {
        if (value != NO_ACTOR && !to.exists(value)) {
            throw new IllegalArgumentException("the target does not exist: property=" + name() + " target=" + value);
        }
        to.store(cmd, actor, item, value);
    }
}
