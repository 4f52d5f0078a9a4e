package io.shadowring.layout;

import static io.shadowring.layout.ActorReader.NO_ACTOR;
import static io.shadowring.layout.ActorReader.NO_ITEM;

import org.agrona.DirectBuffer;
import org.agrona.MutableDirectBuffer;

/** A handle to a bounded run of bytes. {@code get} copies them to a buffer and returns their number. */
public final class BytesProperty extends Property {
    BytesProperty(Cmd cmd) {
        super(cmd);
    }

    public int length(ActorReader from, long actor) {
        return length(from, actor, NO_ITEM);
    }

    public int length(ActorReader from, long actor, long item) {
        return from.length(cmd, actor, item);
    }

    public int get(ActorReader from, long actor, MutableDirectBuffer buffer, int offset) {
        return get(from, actor, NO_ITEM, buffer, offset);
    }

    public int get(Payload event, MutableDirectBuffer buffer, int offset) {
        return get(event, NO_ACTOR, NO_ITEM, buffer, offset);
    }

    public int get(ActorReader from, long actor, long item, MutableDirectBuffer buffer, int offset) {
        return from.getBytes(cmd, actor, item, buffer, offset);
    }

    public void set(ActorWriter to, long actor, DirectBuffer buffer, int offset, int length) {
        set(to, actor, NO_ITEM, buffer, offset, length);
    }

    public void set(Payload event, DirectBuffer buffer, int offset, int length) {
        set(event, NO_ACTOR, NO_ITEM, buffer, offset, length);
    }

    public void set(ActorWriter to, long actor, long item, DirectBuffer buffer, int offset, int length) {
        to.putBytes(cmd, actor, item, buffer, offset, length);
    }
}
