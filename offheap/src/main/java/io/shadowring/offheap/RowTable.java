package io.shadowring.offheap;

/**
 * Fixed-size entries in ascending order of a non-negative id, in one block whose size follows their number. One thread
 * writes a table. It is named by the address of its {@link #BYTES}-byte <em>header</em>, which its owner embeds and
 * zeroes to start with.
 *
 * <p>An entry is its id, a long for the owner's use, and a row. A removal leaves a hole, and holes are squeezed out once
 * they outnumber the entries, so an entry's address holds only until the next change.
 */
public final class RowTable {
    public static final int BYTES = 24;
    /** Offset in an entry of the owner's long. */
    public static final int MARK = 8;
    /** Offset in an entry of its row. */
    public static final int ROW = 16;

    private static final int BLOCK = 0;
    private static final int SIZE = 8;
    private static final int USED = 12;
    private static final int CAPACITY = 16;
    private static final int LEADING_HOLES = 20;
    private static final int SLACK = 4;

    private RowTable() {}

    public static int size(long table) {
        return Memory.getInt(table + SIZE);
    }

    /** The address of the first entry or hole. */
    public static long block(long table) {
        return Memory.getLong(table + BLOCK);
    }

    /** Entries and holes together. */
    public static int used(long table) {
        return Memory.getInt(table + USED);
    }

    /** An entry's id, or a negative number for a hole. */
    public static long id(long entry) {
        return Memory.getLong(entry);
    }

    /** The highest id, or -1. */
    public static long lastId(long table, int stride) {
        return size(table) == 0 ? -1 : id(block(table) + (used(table) - 1L) * stride);
    }

    /** The entry with an id, or 0. */
    public static long find(long table, int stride, long id) {
        return find(block(table), used(table), stride, id);
    }

    /** As {@link #find(long, int, long)}, for a reader on another thread that has validated the header's values. */
    public static long find(long block, int used, int stride, long id) {
        int index = ceiling(block, used, stride, id);
        long entry = block + (long) index * stride;
        return index < used && id >= 0 && id(entry) == id ? entry : 0;
    }

    /** The lowest id above {@code after}, or -1. */
    public static long nextId(long table, int stride, long after) {
        long block = block(table);
        int used = used(table);
        int start = Math.max(Memory.getInt(table + LEADING_HOLES), ceiling(block, used, stride, after + 1));
        for (int i = start; i < used; i++) {
            long id = id(block + (long) i * stride);
            if (id > after && id >= 0) {
                return id;
            }
        }
        return -1;
    }

    /** Adds an entry whose id is above every other. Its mark is zero and its row undefined. */
    public static long append(Pool pool, long table, int stride, long id) {
        if (used(table) == Memory.getInt(table + CAPACITY)) {
            repack(pool, table, stride, size(table) + Math.max(1, size(table) / 2));
        }
        long entry = block(table) + (long) used(table) * stride;
        Memory.putLong(entry, id);
        Memory.putLong(entry + MARK, 0);
        Memory.putInt(table + USED, used(table) + 1);
        Memory.putInt(table + SIZE, size(table) + 1);
        return entry;
    }

    public static void remove(Pool pool, long table, int stride, long entry) {
        Memory.putLong(entry, ~id(entry));
        int size = size(table) - 1;
        Memory.putInt(table + SIZE, size);
        long block = block(table);
        int used = used(table);
        while (used > 0 && id(block + (used - 1L) * stride) < 0) {
            used--;
        }
        int leading = Math.min(used, Memory.getInt(table + LEADING_HOLES));
        while (leading < used && id(block + (long) leading * stride) < 0) {
            leading++;
        }
        Memory.putInt(table + USED, used);
        Memory.putInt(table + LEADING_HOLES, leading);
        if (used > 2 * size + SLACK || Memory.getInt(table + CAPACITY) > 4 * size + SLACK) {
            repack(pool, table, stride, size + size / 2);
        }
    }

    /** Removes every entry and frees the block. */
    public static void release(Pool pool, long table, int stride) {
        pool.free(block(table), (long) Memory.getInt(table + CAPACITY) * stride);
        Memory.zero(table, BYTES);
    }

    private static void repack(Pool pool, long table, int stride, int capacity) {
        int size = size(table);
        long packed = capacity == 0 ? 0 : pool.allocate((long) capacity * stride);
        long to = packed;
        for (long from = block(table), end = from + (long) used(table) * stride; from < end; from += stride) {
            if (id(from) >= 0) {
                Memory.copy(from, to, stride);
                to += stride;
            }
        }
        release(pool, table, stride);
        Memory.putLong(table + BLOCK, packed);
        Memory.putInt(table + SIZE, size);
        Memory.putInt(table + USED, size);
        Memory.putInt(table + CAPACITY, capacity);
    }

    /** The index of the first entry or hole whose id is at least {@code id}. */
    private static int ceiling(long block, int used, int stride, long id) {
        if (used == 0) {
            return 0;
        }
        // Ids are distinct, so this is an upper bound, and it is the answer when they have no gaps.
        long dense = id - idOrHole(block);
        int high = (int) Math.max(0, Math.min(used, dense));
        if (high < used && idOrHole(block + (long) high * stride) == id) {
            return high;
        }
        int low = 0;
        while (low < high) {
            int middle = (low + high) >>> 1;
            if (idOrHole(block + (long) middle * stride) < id) {
                low = middle + 1;
            } else {
                high = middle;
            }
        }
        return low;
    }

    private static long idOrHole(long entry) {
        long id = id(entry);
        return id ^ (id >> 63);
    }
}
