package io.shadowring.layout;

/**
 * A handle to a collection whose items keep their ids. Ids rise in the order of adding, and are the same on every
 * replica. Walk it with {@code for (long id = first(from, actor); id != NO_ITEM; id = next(from, actor, id))}.
 *
 * @param <P> the handle of an item's value, or of its members
 */
public final class KeyedProperty<P> extends CollectionProperty<P> {
    KeyedProperty(Cmd cmd, P item) {
        super(cmd, item);
    }

    public boolean contains(ActorReader from, long actor, long id) {
        return from.contains(cmd, actor, id);
    }

    /** The lowest id, or {@link ActorReader#NO_ITEM}. */
    public long first(ActorReader from, long actor) {
        return next(from, actor, ActorReader.NO_ITEM);
    }

    /** The lowest id above one that need not exist any more, or {@link ActorReader#NO_ITEM}. */
    public long next(ActorReader from, long actor, long id) {
        return from.nextItem(cmd, actor, id);
    }

    @Override
    public void clear(ActorWriter to, long actor) {
        for (long id = first(to, actor); id != ActorReader.NO_ITEM; id = next(to, actor, id)) {
            remove(to, actor, id);
        }
    }
}
