package io.shadowring.replica;

import io.shadowring.offheap.Memory;
import io.shadowring.offheap.Pool;
import io.shadowring.offheap.Scratch;
import io.shadowring.wire.RowFormat;

/**
 * What one packet will do, written down while it is checked, so that a bad packet does nothing. A step has a mask and a
 * row with the new values of the cmds in the mask. Applying it exchanges them with the old ones and keeps in the mask only
 * those that differed, which is just what the callbacks need. The steps of an actor's items follow the actor's.
 */
final class Steps {
    static final int SPAWN = 0;
    static final int CHANGE = 1;
    /** A record too old to show, whose whole numbers are kept as a baseline. */
    static final int LATE = 2;

    static final int LEFT = 3;
    static final int DESTROYED = 4;
    /** The slot's tenant is destroyed, and the next step spawns another. */
    static final int REPLACED = 5;

    static final int ITEM_ADDED = 6;
    static final int ITEM_CHANGED = 7;
    static final int ITEM_REMOVED = 8;

    /** A form: the record carried whole numbers, and so starts a new baseline. */
    private static final byte HAS_WHOLES = 1;
    /** A form: it carried nothing but floats, in a row of one mask word. */
    private static final byte MOVE = 2;

    private static final int KIND = 0;
    private static final int FORM = 1;

    private static final int WORDS = 2;
    private static final int SIZE = 4;
    /** A spawn's handle, the slot for a removal, or the item. */
    private static final int ID = 8;
    /** The actor's row, or 0 if it has none yet. */
    private static final int TARGET = 16;
    /** The index of the actor's layout, or the id of the item's collection. */
    private static final int TYPE = 24;

    private static final int MASK = 32;

    private final Scratch bytes;
    private final Pool pool;
    private final long maxBytes;

    Steps(Pool pool, long maxBytes) {
        this.pool = pool;
        this.maxBytes = maxBytes;
        bytes = new Scratch(pool);
    }

    void clear() {
        bytes.truncate(0);
    }

    /** The address of the first step, once all are added. */
    long first() {
        return bytes.at(0);
    }

    long end() {
        return bytes.at(bytes.size());
    }

    long size() {
        return bytes.size();
    }

    void truncate(long size) {
        bytes.truncate(size);
    }

    /** Whether the steps so far, and the rows they may create, leave the replica within its limit. */
    boolean isWithinLimit() {
        return pool.usedBytes() + bytes.size() <= maxBytes;
    }

    /** Adds a step with an undefined mask and row. Its address holds until the next is added. */
    long add(int kind, long id, long target, int type, RowFormat format) {
        return add(kind, id, target, type, format.words, format.rowBytes);
    }

    /** Adds a {@link #CHANGE} of some floats, and returns the address of its row. */
    long addMove(long target, int layout, int rowBytes, long cells) {
        long step = add(MOVE << Byte.SIZE * FORM | CHANGE, 0, target, layout, 1, rowBytes);
        setMask(step, 0, cells);
        return step + MASK + Long.BYTES;
    }

    void addRemoval(int kind, int slot, long target) {
        add(kind, slot, target, 0, 0, 0);
    }

    static long next(long step) {
        return step + Memory.getInt(step + SIZE);
    }

    static int kind(long step) {
        return Memory.getByte(step + KIND);
    }

    static void setLate(long step) {
        Memory.putByte(step + KIND, (byte) LATE);
    }

    /** Whether it is a {@link #CHANGE} from {@link #addMove}. */
    static boolean isMove(long step) {
        return Memory.getShort(step + KIND) == (MOVE << Byte.SIZE * FORM | CHANGE);
    }

    static boolean isItem(long step) {
        return kind(step) >= ITEM_ADDED;
    }

    static boolean isRemoval(long step) {
        return kind(step) >= LEFT && kind(step) <= REPLACED;
    }

    static boolean hasWholes(long step) {
        return Memory.getByte(step + FORM) == HAS_WHOLES;
    }

    static void setHasWholes(long step) {
        Memory.putByte(step + FORM, HAS_WHOLES);
    }

    static long id(long step) {
        return Memory.getLong(step + ID);
    }

    static long target(long step) {
        return Memory.getLong(step + TARGET);
    }

    static void setTarget(long step, long row) {
        Memory.putLong(step + TARGET, row);
    }

    static int type(long step) {
        return Memory.getInt(step + TYPE);
    }

    static int words(long step) {
        return Memory.getShort(step + WORDS);
    }

    static long mask(long step, int word) {
        return Memory.getLong(step + MASK + (long) Long.BYTES * word);
    }

    static void setMask(long step, int word, long cells) {
        Memory.putLong(step + MASK + (long) Long.BYTES * word, cells);
    }

    static void setMask(long step, long[] mask) {
        for (int word = 0; word < words(step); word++) {
            setMask(step, word, mask[word]);
        }
    }

    static boolean has(long step, int cell) {
        return cell >>> 6 < words(step) && (mask(step, cell >>> 6) >>> cell & 1) != 0;
    }

    static boolean hasAny(long step) {
        long any = 0;
        for (int word = 0; word < words(step); word++) {
            any |= mask(step, word);
        }
        return any != 0;
    }

    static long row(long step) {
        return step + MASK + (long) Long.BYTES * words(step);
    }

    private long add(int kind, long id, long target, int type, int words, int rowBytes) {
        int size = MASK + Long.BYTES * words + rowBytes;
        long step = bytes.append(size);
        Memory.putLong(step + KIND, (long) size << Byte.SIZE * SIZE | (long) words << Byte.SIZE * WORDS | kind);
        Memory.putLong(step + ID, id);
        setTarget(step, target);
        Memory.putInt(step + TYPE, type);
        return step;
    }
}
