package io.shadowring.offheap;

/** A growing queue of fixed-size entries, owned by one thread. Entries are named by positions that only rise. */
public final class Fifo {
    private static final int FIRST_CAPACITY = 16;

    private final Pool pool;
    private final int stride;
    private long address;
    private long capacity;
    /** The position that is at the start of the block. */
    private long origin;

    private long head;
    private long tail;

    public Fifo(Pool pool, int entryBytes, long firstPosition) {
        this.pool = pool;
        this.stride = entryBytes;
        this.head = firstPosition;
        this.tail = firstPosition;
    }

    /** The position of the oldest entry. */
    public long head() {
        return head;
    }

    /** The position that the next entry will take. */
    public long tail() {
        return tail;
    }

    public long size() {
        return tail - head;
    }

    public boolean isEmpty() {
        return head == tail;
    }

    /** The address of an entry, which holds until the next {@link #add}. */
    public long at(long position) {
        return address + index(position, capacity) * stride;
    }

    /** Reads the places of the oldest entry and of the next, for a {@link Prefetch}. */
    public long touch() {
        return capacity == 0 ? 0 : Memory.getLong(at(head)) + Memory.getLong(at(tail));
    }

    /** Appends an entry with undefined contents and returns its address. */
    public long add() {
        if (size() == capacity) {
            grow();
        }
        return at(tail++);
    }

    /** Appends part of a list, to a queue whose entries are longs. */
    public void addAll(LongList list, int from, int to) {
        while (size() + to - from > capacity) {
            grow();
        }
        long beforeWrap = Math.min(to - from, capacity - index(tail, capacity));
        Memory.copy(list.at(from), at(tail), Long.BYTES * beforeWrap);
        Memory.copy(list.at(from + (int) beforeWrap), address, Long.BYTES * (to - from - beforeWrap));
        tail += to - from;
    }

    /** Drops every entry before a position. */
    public void dropTo(long position) {
        head = position;
        // A queue that often empties keeps to the same few cache lines.
        origin = position == tail ? position : origin;
    }

    private long index(long position, long places) {
        return (position - origin) & (places - 1);
    }

    private void grow() {
        long newCapacity = Math.max(FIRST_CAPACITY, 2 * capacity);
        long grown = pool.allocatePrivate(newCapacity * stride);
        for (long position = head; position < tail; position++) {
            Memory.copy(at(position), grown + index(position, newCapacity) * stride, stride);
        }
        pool.freePrivate(address, capacity * stride);
        address = grown;
        capacity = newCapacity;
    }
}
