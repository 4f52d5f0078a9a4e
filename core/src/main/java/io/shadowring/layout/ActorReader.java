package io.shadowring.layout;

import io.shadowring.offheap.Memory;
import io.shadowring.offheap.RowTable;
import io.shadowring.offheap.Utf8;
import org.agrona.MutableDirectBuffer;

/**
 * Anything that properties can be read from: a world, a replica, the previous values in a callback, an event's payload.
 *
 * <p>Pass it to a property, as in {@code health.get(replica, actor)}. The methods here read by {@link Cmd}, for tools
 * that handle any layout. A stale handle, a property of another layout or a missing item throws
 * {@link IllegalArgumentException}. Only the engine extends this class: making any other subclass throws
 * {@link UnsupportedOperationException}.
 */
@SuppressWarnings("InvalidBlockTag") // Javadoc allows @hidden on any member.
public abstract class ActorReader {
    /** The handle of no actor. */
    public static final long NO_ACTOR = 0;
    /** The item to name for a property of the actor itself, and the end of a walk over a collection. */
    public static final long NO_ITEM = -1;

    /**
     * For the engine.
     *
     * @hidden
     */
    protected ActorReader() {
        Sealing.requireEngine(getClass());
    }

    /** Whether an actor is here now. */
    public abstract boolean exists(long actor);

    /**
     * The address of a value, after checking the actor, the cmd and the item.
     *
     * @hidden
     */
    protected abstract long locate(Cmd cmd, long actor, long item);

    /** The bits of a scalar; see {@link Kind}. */
    public final long bits(Cmd cmd, long actor, long item) {
        require(cmd.kind().isScalar(), cmd);
        return load(cmd, actor, item);
    }

    /** The length in bytes of a string or a byte string. */
    public final int length(Cmd cmd, long actor, long item) {
        return Memory.getInt(locateBytes(cmd, actor, item));
    }

    /** Copies a string's UTF-8 or a byte string to a buffer, and returns its length. */
    public final int getBytes(Cmd cmd, long actor, long item, MutableDirectBuffer buffer, int offset) {
        long at = locateBytes(cmd, actor, item);
        Memory.copyOut(at + Integer.BYTES, buffer, offset, Memory.getInt(at));
        return Memory.getInt(at);
    }

    /** Appends a string to a builder, and returns the builder. */
    public final StringBuilder appendText(Cmd cmd, long actor, long item, StringBuilder out) {
        require(cmd.kind() == Kind.STRING, cmd);
        long at = locate(cmd, actor, item);
        Utf8.decode(at + Integer.BYTES, Memory.getInt(at), out);
        return out;
    }

    /** The number of items in a collection. */
    public final int size(Cmd collection, long actor) {
        return RowTable.size(table(collection, actor));
    }

    /** Whether a collection has an item. */
    public final boolean contains(Cmd collection, long actor, long item) {
        return RowTable.find(table(collection, actor), collection.items().itemBytes(), item) != 0;
    }

    /** The lowest item above {@code after}, or {@link #NO_ITEM}, which is also where a walk starts. */
    public final long nextItem(Cmd collection, long actor, long after) {
        return RowTable.nextId(table(collection, actor), collection.items().itemBytes(), after);
    }

    final long load(Cmd cmd, long actor, long item) {
        long at = locate(cmd, actor, item);
        return cmd.isWide() ? Memory.getLong(at) : Memory.getInt(at);
    }

    static void require(boolean rightKind, Cmd cmd) {
        if (!rightKind) {
            throw new IllegalArgumentException(
                    "wrong kind of property: property=" + cmd.name() + " kind=" + cmd.kind());
        }
    }

    private long locateBytes(Cmd cmd, long actor, long item) {
        require(cmd.kind().isBytes(), cmd);
        return locate(cmd, actor, item);
    }

    private long table(Cmd collection, long actor) {
        require(collection.kind().isCollection(), collection);
        return locate(collection, actor, NO_ITEM);
    }
}
