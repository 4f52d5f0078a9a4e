package io.shadowring.offheap;

/** A growing list of longs, owned by one thread, that also serves as a max-heap. */
public final class LongList {
    private final Scratch bytes;

    public LongList(Pool pool) {
        bytes = new Scratch(pool);
    }

    public int size() {
        return (int) (bytes.size() >>> 3);
    }

    public long get(int index) {
        return Memory.getLong(bytes.at(8L * index));
    }

    public void set(int index, long value) {
        Memory.putLong(bytes.at(8L * index), value);
    }

    public void add(long value) {
        Memory.putLong(bytes.append(8), value);
    }

    public void truncate(int size) {
        bytes.truncate(8L * size);
    }

    public void clear() {
        truncate(0);
    }

    /** Arranges the list so that {@link #takeLargest} and {@link #replaceLargest} work. */
    public void heapify() {
        for (int i = size() / 2 - 1; i >= 0; i--) {
            siftDown(i, get(i), size());
        }
    }

    public long takeLargest() {
        long largest = get(0);
        int size = size() - 1;
        siftDown(0, get(size), size);
        truncate(size);
        return largest;
    }

    public void replaceLargest(long value) {
        siftDown(0, value, size());
    }

    /** Sorts ascending, in one pass if the list already is. */
    public void sort() {
        int sorted = 1;
        while (sorted < size() && get(sorted - 1) <= get(sorted)) {
            sorted++;
        }
        if (sorted < size()) {
            heapify();
            for (int last = size() - 1; last > 0; last--) {
                long largest = get(0);
                siftDown(0, get(last), last);
                set(last, largest);
            }
        }
    }

    private void siftDown(int start, long value, int size) {
        int hole = start;
        for (int child = 2 * hole + 1; child < size; child = 2 * hole + 1) {
            if (child + 1 < size && get(child + 1) > get(child)) {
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
