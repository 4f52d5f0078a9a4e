package io.shadowring.offheap;

/**
 * An array of longs, nearly all of which may be zero, owned by one thread. Each run of 64 indices is a bitmap and its
 * values packed together, so memory follows the values that are set, and neighbours share cache lines as they would not in
 * a hash table.
 */
public final class SparseLongs {
    private static final int BITMAP = 0;
    private static final int VALUES = 8;

    private final Pool pool;
    private final LongMap runs;

    public SparseLongs(Pool pool) {
        this.pool = pool;
        runs = new LongMap(pool, 2 * Long.BYTES);
    }

    public long get(int index) {
        long run = runs.find(index >>> 6);
        long bitmap = run == 0 ? 0 : Memory.getLong(run + BITMAP);
        return (bitmap >>> index & 1) == 0 ? 0 : Memory.getLong(Memory.getLong(run + VALUES) + offset(bitmap, index));
    }

    public void set(int index, long value) {
        if (value == 0 && get(index) == 0) {
            return;
        }
        long run = runs.insert(index >>> 6);
        long before = Memory.getLong(run + BITMAP);
        long after = value == 0 ? before & ~(1L << index) : before | 1L << index;
        long values = Memory.getLong(run + VALUES);
        long at = offset(before, index);
        if (after != before) {
            long moved = after == 0 ? 0 : pool.allocate(bytes(after));
            long rest = Math.min(bytes(before), bytes(after)) - at;
            Memory.copy(values, moved, at);
            Memory.copy(values + bytes(before) - rest, moved + bytes(after) - rest, rest);
            pool.free(values, bytes(before));
            values = moved;
            Memory.putLong(run + BITMAP, after);
            Memory.putLong(run + VALUES, values);
        }
        if (value != 0) {
            Memory.putLong(values + at, value);
        } else if (after == 0) {
            runs.remove(index >>> 6);
        }
    }

    private static long offset(long bitmap, int index) {
        return bytes(bitmap & ((1L << index) - 1));
    }

    private static long bytes(long bitmap) {
        return (long) Long.BYTES * Long.bitCount(bitmap);
    }
}
