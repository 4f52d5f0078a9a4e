package io.shadowring.layout;

/**
 * A handle to a collection. Read and write an item through {@link #item()}, naming it after the actor:
 * {@code bag.item().count().set(world, actor, id, 3)}.
 *
 * @param <P> the handle of an item's value, or of its members
 */
public abstract sealed class CollectionProperty<P> extends Property permits ArrayProperty, KeyedProperty {
    private final P item;

    CollectionProperty(Cmd cmd, P item) {
        super(cmd);
        this.item = item;
    }

    public final P item() {
        return item;
    }

    public final int size(ActorReader from, long actor) {
        return from.size(cmd, actor);
    }

    /**
     * Adds an item with default values at the end, and returns its index or id.
     *
     * @throws IllegalStateException if the collection is full
     */
    public final long add(ActorWriter to, long actor) {
        return to.addItem(cmd, actor);
    }

    /** Removes an item. In an array the later elements move down, and are all sent again. */
    public final void remove(ActorWriter to, long actor, long indexOrId) {
        to.removeItem(cmd, actor, indexOrId);
    }

    /** Removes every item. */
    public abstract void clear(ActorWriter to, long actor);
}
