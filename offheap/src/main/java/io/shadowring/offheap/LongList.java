package io.shadowring.offheap;

/** A growing list of longs, owned by one thread, that also serves as a max-heap. */
public final class LongList {
    private final Pool pool;
    private long address;
    private int capacity;
    private int size;

    public LongList(Pool pool) {
        this.pool = pool;
    }

    public int size() {
        return size;
    }

    public long get(int index) {
        return Memory.getLong(address + 8L * index);
    }

    public void set(int index, long value) {
        Memory.putLong(address + 8L * index, value);
    }

    public void add(long value) {
        if (size == capacity) {
            grow(Math.max(32, 2 * capacity));
        }
        set(size++, value);
    }

    /** Sets the size, leaving any new values undefined. */
    public void resize(int newSize) {
        reserve(newSize - size);
        size = newSize;
    }

    public void truncate(int newSize) {
        size = newSize;
    }

    /** Empties the list and gives its memory back. */
    public void release() {
        pool.freePrivate(address, 8L * capacity);
        address = 0;
        capacity = 0;
        size = 0;
    }

    public void clear() {
        truncate(0);
    }

    /** Arranges the list so that {@link #takeLargest} works. */
    public void heapify() {
        for (int i = size / 2 - 1; i >= 0; i--) {
            siftDown(i, get(i), size);
        }
    }

    public long takeLargest() {
        long largest = get(0);
        size--;
        siftDown(0, get(size), size);
        return largest;
    }

    /** Sorts ascending, in one pass if the list already is. */
    public void sort() {
        int sorted = 1;
        while (sorted < size && get(sorted - 1) <= get(sorted)) {
            sorted++;
        }
        if (sorted < size) {
            heapify();
            for (int last = size - 1; last > 0; last--) {
                long largest = get(0);
                siftDown(0, get(last), last);
                set(last, largest);
            }
        }
    }

    /** The address of a value, which holds until the list grows. */
    public long at(int index) {
        return address + 8L * index;
    }

    /** Makes room for more values, and returns the address of the first. */
    long reserve(int count) {
        if (size + count > capacity) {
            grow(Integer.highestOneBit(size + count) << 1);
        }
        return address + 8L * size;
    }

    private void grow(int newCapacity) {
        address = pool.resizePrivate(address, 8L * capacity, 8L * newCapacity, 8L * size);
        capacity = newCapacity;
    }

    private void siftDown(int start, long value, int end) {
        int hole = start;
        for (int child = 2 * hole + 1; child < end; child = 2 * hole + 1) {
            if (child + 1 < end && get(child + 1) > get(child)) {
                child++;
            }
            if (get(child) <= value) {
                break;
            }
            set(hole, get(child));
            hole = child;
        }
        set(hole, value);
    }
}
