package io.shadowring.replica;

import io.shadowring.layout.Cmd;
import io.shadowring.layout.Payload;

/**
 * Told what a packet did, after all of it is applied. A {@link Changes} or a {@link Payload} is valid only during its
 * call.
 *
 * <p>A callback may read the replica, send events and close it, but not feed it a packet. If one throws, the packet's
 * other callbacks still fire and {@link Replica#receive} then throws the first exception.
 */
public interface ReplicaListener {
    /** A listener that does nothing. */
    ReplicaListener NONE = new ReplicaListener() {};

    /** One listener that stands for several. A replica gives each callback to each in order, even if one throws. */
    static ReplicaListener all(ReplicaListener... listeners) {
        return new Listeners(listeners);
    }

    /** An actor has come into view. The changes are what differs from its defaults. */
    default void onSpawn(long actor, Changes changes) {}

    /** At least one of an actor's values is different. */
    default void onChange(long actor, Changes changes) {}

    /** An actor is gone. Its last values are in {@link Changes#previous()}; its items get no callbacks. */
    default void onDespawn(long actor, DespawnCause cause, Changes changes) {}

    /** A collection has a new item. This follows its actor's {@link #onSpawn} or {@link #onChange}, as do the next two. */
    default void onItemAdded(long actor, Cmd collection, long item, Changes changes) {}

    /** At least one of an item's values is different. */
    default void onItemChanged(long actor, Cmd collection, long item, Changes changes) {}

    /** An item is gone. Its last values are in {@link Changes#previous()}. */
    default void onItemRemoved(long actor, Cmd collection, long item, Changes changes) {}

    /**
     * The target of a reference has come into view, or is gone.
     *
     * @param item the item that holds the reference, or {@code NO_ITEM}
     */
    default void onReference(long actor, Cmd reference, long item, long target, boolean present) {}

    /**
     * An event has arrived.
     *
     * @param actor an actor that is on the replica, or {@code NO_ACTOR}
     * @param tick the commit that it left with
     */
    default void onEvent(long actor, Payload event, long tick) {}

    /** The replica has all that it could see when it joined. This fires once. */
    default void onCaughtUp(long tick) {}
}
