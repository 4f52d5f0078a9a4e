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
    private final Prefetch prefetch = new Prefetch();

    // Reads mostly go upwards in short steps, so the last run is kept at hand.
    private int lastRun = -1;
    private long lastBitmap;
    private long lastValues;

    public SparseLongs(Pool pool) {
        this.pool = pool;
        runs = new LongMap(pool, 2 * Long.BYTES);
    }

    public long get(int index) {
        if (index >>> 6 != lastRun) {
            open(index >>> 6);
        }
        return (lastBitmap >>> index & 1) == 0 ? 0 : Memory.getLong(lastValues + offset(lastBitmap, index));
    }

    /** As {@link #get}, when more of the same run are likely to be read next, whose cache misses it overlaps. */
    public long getInSequence(int index) {
        if (index >>> 6 != lastRun) {
            open(index >>> 6);
            long touched = 0;
            for (long at = offset(lastBitmap, index) & -Pool.LINE, end = bytes(lastBitmap);
                    (end - 1 - at) >>> 63 == 0;
                    at += Pool.LINE) {
                touched += Memory.getLong(lastValues + at);
            }
            prefetch.keep(touched);
        }
        return get(index);
    }

    public void set(int index, long value) {
        if (value == 0 && get(index) == 0) {
            return;
        }
        lastRun = -1;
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

    private void open(int key) {
        long run = runs.find(key);
        lastRun = key;
        lastBitmap = run == 0 ? 0 : Memory.getLong(run + BITMAP);
        lastValues = run == 0 ? 0 : Memory.getLong(run + VALUES);
    }

    private static long offset(long bitmap, int index) {
        return bytes(bitmap & ((1L << index) - 1));
    }

    private static long bytes(long bitmap) {
        return (long) Long.BYTES * Long.bitCount(bitmap);
    }
}
