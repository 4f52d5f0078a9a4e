package io.shadowring.layout;

import static io.shadowring.layout.ActorReader.NO_ACTOR;
import static io.shadowring.layout.ActorReader.NO_ITEM;

/** A handle to a direction. It takes any finite angle in radians, and reads it back from 0 up to 2&pi;. */
public final class AngleProperty extends Property {
    AngleProperty(Cmd cmd) {
        super(cmd);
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
        return (float) cmd.toDouble(from.load(cmd, actor, item));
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
        if (!Float.isFinite(value)) {
            throw new IllegalArgumentException("angle is not finite: property=" + name() + " value=" + value);
        }
        to.store(cmd, actor, item, Math.round(value / cmd.step()) & cmd.max());
    }
}
