package io.shadowring.layout;

import static io.shadowring.layout.ActorReader.NO_ACTOR;
import static io.shadowring.layout.ActorReader.NO_ITEM;

import io.shadowring.offheap.Memory;

/** A handle to an integer of up to 32 bits. */
public final class IntProperty extends Property {
    IntProperty(Cmd cmd) {
        super(cmd);
    }

    public int get(ActorReader from, long actor) {
        return get(from, actor, NO_ITEM);
    }

    public int get(Payload event) {
        return get(event, NO_ACTOR, NO_ITEM);
    }

    public int get(ActorReader from, long actor, long item) {
        return Memory.getInt(from.locate(cmd, actor, item));
    }

    public void set(ActorWriter to, long actor, int value) {
        set(to, actor, NO_ITEM, value);
    }

    public void set(Payload event, int value) {
        set(event, NO_ACTOR, NO_ITEM, value);
    }

    public void set(ActorWriter to, long actor, long item, int value) {
        cmd.requireBits(value);
        Memory.putInt(to.edit(cmd, actor, item), value);
    }
}
