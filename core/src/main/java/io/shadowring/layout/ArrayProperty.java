package io.shadowring.layout;

/**
 * A handle to an array whose length changes. Its items are named by index.
 *
 * @param <P> the handle of an element's value, or of its members
 */
public final class ArrayProperty<P> extends CollectionProperty<P> {
    ArrayProperty(Cmd cmd, P element) {
        super(cmd, element);
    }

    /** Drops elements from the end, or adds elements with default values. */
    public void resize(ActorWriter to, long actor, int length) {
        cmd.requireLength(length);
        for (int size = size(to, actor); size > length; size--) {
            remove(to, actor, size - 1L);
        }
        for (int size = size(to, actor); size < length; size++) {
            add(to, actor);
        }
    }

    @Override
    public void clear(ActorWriter to, long actor) {
        resize(to, actor, 0);
    }
}
