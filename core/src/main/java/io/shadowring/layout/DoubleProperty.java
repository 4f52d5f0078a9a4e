package io.shadowring.layout;

import static io.shadowring.layout.ActorReader.NO_ACTOR;
import static io.shadowring.layout.ActorReader.NO_ITEM;

/** A handle to a double, exact or quantised. */
public final class DoubleProperty extends Property {
    private final boolean exact;

    DoubleProperty(Cmd cmd) {
        super(cmd);
        exact = cmd.kind() == Kind.DOUBLE;
    }

    /** The value in an actor. */
    public double get(ActorReader from, long actor) {
        return get(from, actor, NO_ITEM);
    }

    /** The value in an event. */
    public double get(Payload event) {
        return get(event, NO_ACTOR, NO_ITEM);
    }

    /** The value in an item of an actor's collection, named by index or id. */
    public double get(ActorReader from, long actor, long item) {
        long bits = from.load(cmd, actor, item);
        return exact ? Double.longBitsToDouble(bits) : cmd.toDouble(bits);
    }

    /** Writes it in an actor. A value that it cannot hold throws {@link IllegalArgumentException}. */
    public void set(ActorWriter to, long actor, double value) {
        set(to, actor, NO_ITEM, value);
    }

    /** Writes it in an event. */
    public void set(Payload event, double value) {
        set(event, NO_ACTOR, NO_ITEM, value);
    }

    /** Writes it in an item of an actor's collection, named by index or id. */
    public void set(ActorWriter to, long actor, long item, double value) {
        to.store(cmd, actor, item, exact ? Double.doubleToRawLongBits(value) : cmd.quantise(value));
    }
}
