package io.shadowring.layout;

import static io.shadowring.layout.ActorReader.NO_ACTOR;
import static io.shadowring.layout.ActorReader.NO_ITEM;

/** A handle to a boolean. */
public final class BooleanProperty extends Property {
    BooleanProperty(Cmd cmd) {
        super(cmd);
    }

    /** The value in an actor. */
    public boolean get(ActorReader from, long actor) {
        return get(from, actor, NO_ITEM);
    }

    /** The value in an event. */
    public boolean get(Payload event) {
        return get(event, NO_ACTOR, NO_ITEM);
    }

    /** The value in an item of an actor's collection, named by index or id. */
    public boolean get(ActorReader from, long actor, long item) {
        return from.load(cmd, actor, item) != 0;
    }

    /** Writes it in an actor. A value that it cannot hold throws {@link IllegalArgumentException}. */
    public void set(ActorWriter to, long actor, boolean value) {
        set(to, actor, NO_ITEM, value);
    }

    /** Writes it in an event. */
    public void set(Payload event, boolean value) {
        set(event, NO_ACTOR, NO_ITEM, value);
    }

    /** Writes it in an item of an actor's collection, named by index or id. */
    public void set(ActorWriter to, long actor, long item, boolean value) {
        to.store(cmd, actor, item, value ? 1 : 0);
    }
}
