package io.shadowring.offheap;

/**
 * A set of indices as a sorted array, owned by one thread. Where they are few and far apart, it is a fraction of the size of
 * a {@link Bitset}. Adding or removing one moves those above it.
 */
public final class SortedInts {
    private final Pool pool;
    private long address;
    private int capacity;
    private int size;

    public SortedInts(Pool pool) {
        this.pool = pool;
    }

    public void clear() {
        size = 0;
    }

    /** Adds an index that is above all the others. */
    public void append(int index) {
        insert(size, index);
    }

    public void set(int index, boolean present) {
        int place = 0;
        for (int above = size; place < above; ) {
            int middle = (place + above) >>> 1;
            if (get(middle) < index) {
                place = middle + 1;
            } else {
                above = middle;
            }
        }
        boolean held = place < size && get(place) == index;
        if (present && !held) {
            insert(place, index);
        } else if (held && !present) {
            size--;
            Memory.move(at(place + 1), at(place), (long) Integer.BYTES * (size - place));
        }
    }

    /** Reads a word of each cache line, for a {@link Prefetch}. */
    public long touch() {
        long touched = 0;
        for (int place = 0; place < size; place += Pool.LINE / Integer.BYTES) {
            touched += get(place);
        }
        return touched;
    }

    /** Replaces a list's contents with the indices that are also in a bitset, ascending. */
    public void listBoth(Bitset other, LongList list) {
        list.clear();
        long start = list.reserve(size + 1);
        long to = start;
        for (int place = 0; place < size; place++) {
            int index = get(place);
            Memory.putLong(to, index);
            to += (other.word(index >>> 6) >>> index & 1) << 3;
        }
        list.truncate((int) ((to - start) >>> 3));
    }

    private void insert(int place, int index) {
        if (size == capacity) {
            int grown = Math.max(16, capacity + capacity / 2);
            long bytes = (long) Integer.BYTES * capacity;
            address = pool.resizePrivate(address, bytes, (long) Integer.BYTES * grown, bytes);
            capacity = grown;
        }
        if (place < size) {
            Memory.move(at(place), at(place + 1), (long) Integer.BYTES * (size - place));
        }
        Memory.putInt(at(place), index);
        size++;
    }

    private int get(int place) {
        return Memory.getInt(at(place));
    }

    private long at(int place) {
        return address + (long) Integer.BYTES * place;
    }
}
