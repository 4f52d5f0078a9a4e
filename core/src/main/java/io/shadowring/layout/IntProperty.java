package io.shadowring.layout;

import static io.shadowring.layout.ActorReader.NO_ACTOR;
import static io.shadowring.layout.ActorReader.NO_ITEM;

import io.shadowring.offheap.Memory;

/** A handle to an integer of up to 32 bits. */
public final class IntProperty extends Property {
    IntProperty(Cmd cmd) {
        super(cmd);
    }

    /** The value in an actor. */
    public int get(ActorReader from, long actor) {
        return get(from, actor, NO_ITEM);
    }

    /** The value in an event. */
    public int get(Payload event) {
        return get(event, NO_ACTOR, NO_ITEM);
    }

    /** The value in an item of an actor's collection, named by index or id. */
    public int get(ActorReader from, long actor, long item) {
        return Memory.getInt(from.locate(cmd, actor, item));
    }

    /** Writes it in an actor. A value that it cannot hold throws {@link IllegalArgumentException}. */
    public void set(ActorWriter to, long actor, int value) {
        set(to, actor, NO_ITEM, value);
    }

    /** Writes it in an event. */
    public void set(Payload event, int value) {
        set(event, NO_ACTOR, NO_ITEM, value);
    }

    /** Writes it in an item of an actor's collection, named by index or id. */
    public void set(ActorWriter to, long actor, long item, int value) {
        cmd.requireBits(value);
        Memory.putInt(to.edit(cmd, actor, item), value);
    }
}
