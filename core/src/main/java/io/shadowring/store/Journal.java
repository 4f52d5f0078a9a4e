package io.shadowring.store;

import io.shadowring.offheap.Memory;
import io.shadowring.offheap.Pool;
import io.shadowring.offheap.RowTable;

/**
 * The list of longs that follows a collection's table in a row. In the live row it has the ids edited since the last
 * compare. In the shadow it has a tick and an id for each change, oldest first, with a removed id inverted.
 */
public final class Journal {
    private static final int BLOCK = RowTable.BYTES;
    private static final int SIZE = BLOCK + 8;
    private static final int CAPACITY = BLOCK + 12;
    /** Live row: whether the list gave up, and every item must be compared. Shadow: the last tick forgotten. */
    private static final int LOST = BLOCK + 16;
    /** Live row: the id of the next keyed item. Shadow: the removals in the list. */
    static final int COUNTER = BLOCK + 24;

    private Journal() {}

    public static long block(long table) {
        return Memory.getLong(table + BLOCK);
    }

    public static int size(long table) {
        return Memory.getInt(table + SIZE);
    }

    public static long lost(long table) {
        return Memory.getLong(table + LOST);
    }

    public static long get(long block, int index) {
        return Memory.getLong(block + (long) Long.BYTES * index);
    }

    static void set(long block, int index, long value) {
        Memory.putLong(block + (long) Long.BYTES * index, value);
    }

    static void setLost(long table, long value) {
        Memory.putLong(table + LOST, value);
    }

    static int capacity(long table) {
        return Memory.getInt(table + CAPACITY);
    }

    static void add(Pool pool, long table, long value) {
        int size = size(table);
        if (size == capacity(table)) {
            resize(pool, table, Math.max(4, 2 * size));
        }
        set(block(table), size, value);
        Memory.putInt(table + SIZE, size + 1);
    }

    /** Drops the end of the list, and memory that {@code room} longs would leave mostly unused. */
    static void truncate(Pool pool, long table, int size, int room) {
        Memory.putInt(table + SIZE, size);
        if (capacity(table) > 4L * Math.max(size, room) + 8) {
            resize(pool, table, 2 * Math.max(size, room) + 4);
        }
    }

    static void release(Pool pool, long table) {
        pool.free(block(table), (long) Long.BYTES * capacity(table));
    }

    private static void resize(Pool pool, long table, int capacity) {
        long bytes = Long.BYTES;
        Memory.putLong(
                table + BLOCK,
                pool.resize(block(table), bytes * capacity(table), bytes * capacity, bytes * size(table)));
        Memory.putInt(table + CAPACITY, capacity);
    }
}
