package io.shadowring.layout;

import static io.shadowring.layout.ActorReader.NO_ACTOR;
import static io.shadowring.layout.ActorReader.NO_ITEM;

import io.shadowring.offheap.Memory;

/** A handle to a float, exact or quantised. */
public final class FloatProperty extends Property {
    final boolean exact;

    FloatProperty(Cmd cmd) {
        super(cmd);
        exact = cmd.kind() == Kind.FLOAT;
    }

    /** The value in an actor. */
    public float get(ActorReader from, long actor) {
        return get(from, actor, NO_ITEM);
    }

    /** The value in an event. */
    public float get(Payload event) {
        return get(event, NO_ACTOR, NO_ITEM);
    }

    /** The value in an item of an actor's collection, named by index or id. */
    public float get(ActorReader from, long actor, long item) {
        return exact
                ? Memory.getFloat(from.locate(cmd, actor, item))
                : (float) cmd.toDouble(from.load(cmd, actor, item));
    }

    /** Writes it in an actor. A value that it cannot hold throws {@link IllegalArgumentException}. */
    public void set(ActorWriter to, long actor, float value) {
        set(to, actor, NO_ITEM, value);
    }

    /** Writes it in an event. */
    public void set(Payload event, float value) {
        set(event, NO_ACTOR, NO_ITEM, value);
    }

    /** Writes it in an item of an actor's collection, named by index or id. */
    public void set(ActorWriter to, long actor, long item, float value) {
        if (exact) {
            Memory.putFloat(to.edit(cmd, actor, item), value);
        } else {
            to.store(cmd, actor, item, cmd.quantise(value));
        }
    }

    /** Throws what {@code set} would for this value, so that a vector is written whole or not at all. */
    void require(float value) {
        if (!exact) {
            cmd.quantise(value);
        }
    }
}
