package io.shadowring.layout;

import static io.shadowring.layout.ActorReader.NO_ACTOR;
import static io.shadowring.layout.ActorReader.NO_ITEM;

/** A handle to a constant of an enum.
 *
 * @param <E> the enum */
public final class EnumProperty<E extends Enum<E>> extends Property {
    private final E[] constants;

    EnumProperty(Cmd cmd, E[] constants) {
        super(cmd);
        this.constants = constants;
    }

    /** The value in an actor. */
    public E get(ActorReader from, long actor) {
        return get(from, actor, NO_ITEM);
    }

    /** The value in an event. */
    public E get(Payload event) {
        return get(event, NO_ACTOR, NO_ITEM);
    }

    /** The value in an item of an actor's collection, named by index or id. */
    public E get(ActorReader from, long actor, long item) {
        return constant(from.load(cmd, actor, item));
    }

    /** The constant that some bits stand for. */
    public E constant(long bits) {
        return constants[(int) bits];
    }

    /** Writes it in an actor. A value that it cannot hold throws {@link IllegalArgumentException}. */
    public void set(ActorWriter to, long actor, E value) {
        set(to, actor, NO_ITEM, value);
    }

    /** Writes it in an event. */
    public void set(Payload event, E value) {
        set(event, NO_ACTOR, NO_ITEM, value);
    }

    /** Writes it in an item of an actor's collection, named by index or id. */
    public void set(ActorWriter to, long actor, long item, E value) {
        to.store(cmd, actor, item, bitsOf(value));
    }

    @SuppressWarnings("EnumOrdinal") // The schema check makes both sides agree on the order.
    static long bitsOf(Enum<?> constant) {
        return constant.ordinal();
    }
}
