package io.shadowring.replica;

import io.shadowring.offheap.LongList;
import io.shadowring.offheap.Memory;
import io.shadowring.offheap.Pool;
import io.shadowring.wire.Differences;

/**
 * An actor's recent whole numbers, in which a replica finds the baseline of a record.
 * It is a ring of entries, each a tick and the cells as they were <em>before</em> that tick, and is named by the address
 * of its {@link #BYTES}-byte header, zeroed to start with. An actor whose whole numbers never change has no ring.
 */
final class Baselines {

    static final int BYTES = 24;

    private static final int BLOCK = 0;
    /** The capacity, the index of the oldest entry and the count, a byte each, so that one read gets all three. */
    private static final int EXTENT = 8;
    /** States before this tick are forgotten. */
    private static final int FLOOR = 16;

    private static final int CELLS = 8;

    private Baselines() {}

    private static long block(long history) {
        return Memory.getLong(history + BLOCK);
    }

    private static int extent(long history) {
        return Memory.getInt(history + EXTENT);
    }

    /** Lists where a {@link #push} reads and most likely writes. */
    static void listAhead(long history, int cellBytes, LongList addresses) {
        int extent = extent(history);
        if (extent != 0) {
            addresses.add(entry(block(history), extent, cellBytes, 0));
            addresses.add(entry(block(history), extent, cellBytes, count(extent)) + cellBytes);
        }
    }

    static boolean reaches(long history, long tick) {
        return tick >= Memory.getLong(history + FLOOR);
    }

    /** The cells as of a tick, given the cells as they are now. */
    static long asOf(long history, int cellBytes, long tick, long now) {
        long block = block(history);
        int extent = extent(history);
        long cells = now;
        for (int i = count(extent) - 1; i >= 0; i--) {
            long entry = entry(block, extent, cellBytes, i);
            if (Memory.getLong(entry) <= tick) {
                break;
            }
            cells = entry + CELLS;
        }
        return cells;
    }

    /** Keeps the cells that are about to change at a tick later than any kept. */
    static void push(Pool pool, long history, int cellBytes, long tick, long cells) {
        trim(history, cellBytes, tick);
        long entry = open(pool, history, cellBytes, count(extent(history)));
        Memory.putLong(entry, tick);
        Memory.copy(cells, entry + CELLS, cellBytes);
    }

    /**
     * Keeps the cells of a record that arrived after a newer one, since its acknowledgement makes them a baseline.
     *
     * @param earliest the tick of the oldest record applied or kept so far
     * @param newest the tick of the newest
     */
    static void insertLate(Pool pool, long history, int cellBytes, long tick, long cells, long earliest, long newest) {
        int extent = extent(history);
        int later = 0;
        while (later < count(extent) && Memory.getLong(entry(block(history), extent, cellBytes, later)) <= tick) {
            later++;
        }
        if (!reaches(history, tick) || (tick >= earliest && later == count(extent))) {
            return;
        }
        long entry = open(pool, history, cellBytes, later);
        if (tick < earliest) {
            Memory.putLong(entry, earliest);
        } else {
            long next = entry(block(history), extent(history), cellBytes, later + 1);
            Memory.putLong(entry, tick);
            Memory.copy(next + CELLS, entry + CELLS, cellBytes);
            entry = next;
        }
        Memory.copy(cells, entry + CELLS, cellBytes);
        if (count(extent) > 2 * Differences.DEPTH) {
            // Only a stream of repeats gets here: honest records have a tick each.
            trim(history, cellBytes, Long.MAX_VALUE);
        }
        trim(history, cellBytes, newest);
    }

    static void release(Pool pool, long history, int cellBytes) {
        pool.free(block(history), (long) capacity(extent(history)) * (CELLS + cellBytes));
        Memory.zero(history, BYTES);
    }

    private static void trim(long history, int cellBytes, long now) {
        int extent = extent(history);
        while (count(extent) > 0) {
            long tick = Memory.getLong(entry(block(history), extent, cellBytes, 0));
            if (tick > now - Differences.DEPTH) {
                break;
            }
            Memory.putLong(history + FLOOR, tick);
            extent = extent(capacity(extent), (oldest(extent) + 1) & (capacity(extent) - 1), count(extent) - 1);
        }
        Memory.putInt(history + EXTENT, extent);
    }

    /** Makes room for an entry at an index and returns its address. */
    private static long open(Pool pool, long history, int cellBytes, int index) {
        int stride = CELLS + cellBytes;
        int extent = extent(history);
        long block = block(history);
        int count = count(extent);
        if (count == capacity(extent)) {
            int capacity = Math.max(1, 2 * count);
            long grown = pool.allocate((long) capacity * stride);
            for (int i = 0; i < count; i++) {
                Memory.copy(entry(block, extent, cellBytes, i), grown + (long) i * stride, stride);
            }
            pool.free(block, (long) count * stride);
            block = grown;
            extent = extent(capacity, 0, count);
            Memory.putLong(history + BLOCK, block);
        }
        for (int i = count; i > index; i--) {
            Memory.copy(entry(block, extent, cellBytes, i - 1), entry(block, extent, cellBytes, i), stride);
        }
        Memory.putInt(history + EXTENT, extent(capacity(extent), oldest(extent), count + 1));
        return entry(block, extent, cellBytes, index);
    }

    private static long entry(long block, int extent, int cellBytes, int index) {
        return block + (long) ((oldest(extent) + index) & (capacity(extent) - 1)) * (CELLS + cellBytes);
    }

    private static int extent(int capacity, int oldest, int count) {
        return capacity << 16 | oldest << 8 | count;
    }

    private static int capacity(int extent) {
        return extent >>> 16;
    }

    private static int oldest(int extent) {
        return extent >>> 8 & 0xFF;
    }

    private static int count(int extent) {
        return extent & 0xFF;
    }
}
