package io.shadowring.offheap;

/** A growing run of bytes, owned by one thread. It moves as it grows, so places in it are kept as offsets. */
public final class Scratch {
    private final Pool pool;
    private long address;
    private long capacity;
    private long size;

    public Scratch(Pool pool) {
        this.pool = pool;
    }

    public long size() {
        return size;
    }

    /** The address of an offset, which holds until the next {@link #append}. */
    public long at(long offset) {
        return address + offset;
    }

    /** Appends undefined bytes and returns their address. */
    public long append(long length) {
        if (size + length > capacity) {
            long grown = Math.max(256, Long.highestOneBit(size + length) << 1);
            address = pool.resizePrivate(address, capacity, grown, size);
            capacity = grown;
        }
        size += length;
        return address + size - length;
    }

    public void truncate(long newSize) {
        size = newSize;
    }
}
