package io.shadowring.layout;

import static io.shadowring.layout.ActorReader.NO_ACTOR;
import static io.shadowring.layout.ActorReader.NO_ITEM;

/** A handle to bounded text. {@code get} allocates its result; {@code appendTo} and {@code set} do not. */
public final class StringProperty extends Property {
    StringProperty(Cmd cmd) {
        super(cmd);
    }

    /** The value in an actor. */
    public String get(ActorReader from, long actor) {
        return get(from, actor, NO_ITEM);
    }

    /** The value in an event. */
    public String get(Payload event) {
        return get(event, NO_ACTOR, NO_ITEM);
    }

    /** The value in an item of an actor's collection, named by index or id. */
    public String get(ActorReader from, long actor, long item) {
        return appendTo(from, actor, item, new StringBuilder()).toString();
    }

    /** Writes it in an actor. A value that it cannot hold throws {@link IllegalArgumentException}. */
    public void set(ActorWriter to, long actor, CharSequence value) {
        set(to, actor, NO_ITEM, value);
    }

    /** Writes it in an event. */
    public void set(Payload event, CharSequence value) {
        set(event, NO_ACTOR, NO_ITEM, value);
    }

    /** Writes it in an item of an actor's collection, named by index or id. */
    public void set(ActorWriter to, long actor, long item, CharSequence value) {
        to.putText(cmd, actor, item, value);
    }

    public StringBuilder appendTo(ActorReader from, long actor, StringBuilder out) {
        return appendTo(from, actor, NO_ITEM, out);
    }

    public StringBuilder appendTo(Payload event, StringBuilder out) {
        return appendTo(event, NO_ACTOR, NO_ITEM, out);
    }

    public StringBuilder appendTo(ActorReader from, long actor, long item, StringBuilder out) {
        return from.appendText(cmd, actor, item, out);
    }
}
