package io.shadowring.layout;

import io.shadowring.offheap.Memory;
import io.shadowring.offheap.Utf8;
import org.agrona.DirectBuffer;

/**
 * Anything that properties can be written to: a world, or an event's payload. A write that throws changes nothing.
 *
 * <p>Pass it to a property, as in {@code health.set(world, actor, 80)}. The methods here write by {@link Cmd}, for tools
 * that handle any layout. Only the engine extends this class.
 */
@SuppressWarnings("InvalidBlockTag") // Javadoc allows @hidden on any member.
public abstract class ActorWriter extends ActorReader {
    /**
     * For the engine.
     *
     * @hidden
     */
    protected ActorWriter() {}

    /**
     * As {@link #locate}, after checking that the value may be written and marking it for the next compare.
     *
     * @hidden
     */
    protected abstract long edit(Cmd cmd, long actor, long item);

    /**
     * Adds an item with default values at the end of a collection.
     *
     * @return its index or id
     * @throws IllegalStateException if the collection is full
     */
    public abstract long addItem(Cmd collection, long actor);

    /** Removes an item of a keyed collection, or an element of an array, moving the later ones down. */
    public abstract void removeItem(Cmd collection, long actor, long item);

    /** Writes the bits of a scalar; see {@link Kind}. */
    public final void putBits(Cmd cmd, long actor, long item, long bits) {
        require(cmd.kind().isScalar(), cmd);
        cmd.requireBits(bits);
        store(cmd, actor, item, bits);
    }

    /** Writes a string. */
    public final void putText(Cmd cmd, long actor, long item, CharSequence text) {
        require(cmd.kind() == Kind.STRING, cmd);
        long length = Utf8.length(text);
        if (length < 0) {
            throw new IllegalArgumentException("text has an unpaired surrogate: property=" + cmd.name());
        }
        cmd.requireLength(length);
        long at = edit(cmd, actor, item);
        Memory.putInt(at, (int) length);
        Utf8.encode(text, at + Integer.BYTES, (int) length);
    }

    /** Writes a byte string. */
    public final void putBytes(Cmd cmd, long actor, long item, DirectBuffer buffer, int offset, int length) {
        require(cmd.kind() == Kind.BYTES, cmd);
        cmd.requireLength(length);
        long at = edit(cmd, actor, item);
        Memory.copyIn(buffer, offset, at + Integer.BYTES, length);
        Memory.putInt(at, length);
    }

    /** Writes bits that are known to be in range. */
    final void store(Cmd cmd, long actor, long item, long bits) {
        long at = edit(cmd, actor, item);
        if (cmd.isWide()) {
            Memory.putLong(at, bits);
        } else {
            Memory.putInt(at, (int) bits);
        }
    }
}
