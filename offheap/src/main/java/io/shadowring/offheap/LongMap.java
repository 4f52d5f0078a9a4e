package io.shadowring.offheap;

/**
 * A growing hash map, owned by one thread, from a long to a fixed-size value stored in place. A value's address
 * holds until the next insertion or removal. The key {@link Long#MIN_VALUE} is reserved.
 */
public final class LongMap {
    private static final long GOLDEN_RATIO = 0x9E3779B97F4A7C15L;
    private static final int FIRST_CAPACITY = 8;
    private static final int KEY_BYTES = 8;

    private final Pool pool;
    private final int stride;
    private long table;
    private int capacity;
    private int shift;
    private int size;
    private int peak;

    public LongMap(Pool pool, int valueBytes) {
        this.pool = pool;
        this.stride = KEY_BYTES + Memory.align(valueBytes);
    }

    public int size() {
        return size;
    }

    /** The address of the key's value, or 0. */
    public long find(long key) {
        if (size == 0) {
            return 0;
        }
        long entry = probe(stored(key));
        return Memory.getLong(entry) == 0 ? 0 : entry + KEY_BYTES;
    }

    /** Reads where a key would be, for a {@link Prefetch}. */
    public long touch(long key) {
        long entry = entry(home(stored(key)));
        return capacity == 0 ? 0 : Memory.getLong(entry) + Memory.getLong(entry + stride - Long.BYTES);
    }

    /** The address of the key's value, which is zeroed if the key is new. */
    public long insert(long key) {
        if (3L * size >= 2L * capacity) {
            rehash(Math.max(FIRST_CAPACITY, 2 * capacity));
        }
        long entry = probe(stored(key));
        if (Memory.getLong(entry) == 0) {
            Memory.zero(entry, stride);
            Memory.putLong(entry, stored(key));
            size++;
            peak = Math.max(peak, size);
        }
        return entry + KEY_BYTES;
    }

    /** Removes the key if it is there, closing the gap so that look-ups never slow down. */
    public void remove(long key) {
        long value = find(key);
        if (value == 0) {
            return;
        }
        int mask = capacity - 1;
        int gap = (int) ((value - table) / stride);
        for (int i = (gap + 1) & mask; Memory.getLong(entry(i)) != 0; i = (i + 1) & mask) {
            if (((i - home(Memory.getLong(entry(i)))) & mask) >= ((i - gap) & mask)) {
                Memory.copy(entry(i), entry(gap), stride);
                gap = i;
            }
        }
        Memory.putLong(entry(gap), 0);
        size--;
    }

    /** Shrinks the table to suit the most keys that it has held since the last call. Call it now and then. */
    public void trim() {
        int fitting = Math.max(FIRST_CAPACITY, 4 * Integer.highestOneBit(peak));
        if (2 * fitting < capacity) {
            rehash(fitting);
        }
        peak = size;
    }

    /** Flips the sign bit, so that zeroed memory is an empty table and key 0 is usable. */
    private static long stored(long key) {
        return key ^ Long.MIN_VALUE;
    }

    private int home(long stored) {
        return (int) (stored * GOLDEN_RATIO >>> shift);
    }

    private long entry(int index) {
        return table + (long) index * stride;
    }

    private long probe(long stored) {
        for (int i = home(stored); ; i = (i + 1) & (capacity - 1)) {
            long held = Memory.getLong(entry(i));
            if (held == stored || held == 0) {
                return entry(i);
            }
        }
    }

    private void rehash(int newCapacity) {
        long old = table;
        long oldBytes = (long) capacity * stride;
        table = pool.allocatePrivate((long) newCapacity * stride);
        Memory.zero(table, (long) newCapacity * stride);
        capacity = newCapacity;
        shift = Long.numberOfLeadingZeros(newCapacity) + 1;
        for (long entry = old; entry < old + oldBytes; entry += stride) {
            if (Memory.getLong(entry) != 0) {
                Memory.copy(entry, probe(Memory.getLong(entry)), stride);
            }
        }
        pool.freePrivate(old, oldBytes);
    }
}
