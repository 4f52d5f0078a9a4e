package io.shadowring.offheap;

import java.util.concurrent.atomic.AtomicLong;
import org.agrona.UnsafeApi;

/**
 * A block allocator that one thread at a time owns. It never touches the heap after construction.
 *
 * <p>Sizes are rounded up to one of eight classes per doubling, and a freed block serves only its own class, so an
 * address that was once a block of some size can be read for that size until {@link #close()}. The exception is a
 * large block from {@link #allocatePrivate}, which is unmapped when it is freed.
 */
public final class Pool implements AutoCloseable {
    /** Blocks of this size or more start on a cache line. */
    public static final int LINE = 64;

    private static final int SMALL_STEP = 16;
    private static final int CLASSES = 256;
    private static final long FIRST_SLAB = 4096;
    private static final long LARGEST_SLAB = 1 << 20;
    private static final long SHORTEST_RUN = 256;
    private static final long LONGEST_RUN = 1 << 16;
    private static final int SLAB_NEXT = 0;
    private static final int SLAB_PREVIOUS = 8;
    /** The links, and room before the slab's first block for the slab's own address. */
    private static final int SLAB_HEADER = 24;
    /** Private blocks of this size or more go back to the operating system when they are freed. */
    public static final long OWN_SLAB = 2048;

    private static final AtomicLong PROCESS_BYTES = new AtomicLong();

    private final long[] freeHeads = new long[CLASSES];
    /** Each class is carved from a run of its own, so that like blocks share pages. */
    private final long[] runNext = new long[CLASSES];

    private final long[] runEnd = new long[CLASSES];
    private long slabs;
    private long next;
    private long end;

    private long usedBytes;
    private volatile long mappedBytes;

    public Pool() {
        Memory.requireAccess();
    }

    /** Bytes that all open pools of this process hold. */
    public static long processBytes() {
        return PROCESS_BYTES.get();
    }

    /** Bytes taken from the operating system. Any thread may ask. */
    public long mappedBytes() {
        return mappedBytes;
    }

    /** Bytes in blocks that have not been freed. */
    public long usedBytes() {
        return usedBytes;
    }

    /** A block with undefined contents. */
    public long allocate(long size) {
        long rounded = round(size);
        int sizeClass = classOf(rounded);
        long block = freeHeads[sizeClass];
        if (block == 0) {
            block = carveFromRun(sizeClass, rounded);
        } else {
            freeHeads[sizeClass] = Memory.getLong(block);
        }
        usedBytes += rounded;
        return block;
    }

    public long allocateZeroed(long size) {
        long block = allocate(size);
        Memory.zero(block, size);
        return block;
    }

    /** Takes back a block, given the size that it was asked for with. Address 0 is ignored. */
    public void free(long block, long size) {
        if (block != 0) {
            long rounded = round(size);
            int sizeClass = classOf(rounded);
            Memory.putLong(block, freeHeads[sizeClass]);
            freeHeads[sizeClass] = block;
            usedBytes -= rounded;
        }
    }

    /** Moves the first {@code kept} bytes of a block, or of no block, to one of another size. */
    public long resize(long block, long size, long newSize, long kept) {
        long moved = allocate(newSize);
        Memory.copy(block, moved, kept);
        free(block, size);
        return moved;
    }

    /** As {@link #allocate}, for a block that no other thread reads, so that a large one can go when it is freed. */
    public long allocatePrivate(long size) {
        if (size < OWN_SLAB) {
            return allocate(size);
        }
        usedBytes += size;
        return map(size);
    }

    public void freePrivate(long block, long size) {
        if (size < OWN_SLAB) {
            free(block, size);
            return;
        }
        usedBytes -= size;
        unmap(Memory.getLong(block - Long.BYTES));
        account(-slabBytes(size));
    }

    long resizePrivate(long block, long size, long newSize, long kept) {
        long moved = allocatePrivate(newSize);
        Memory.copy(block, moved, kept);
        freePrivate(block, size);
        return moved;
    }

    @Override
    public void close() {
        while (slabs != 0) {
            unmap(slabs);
        }
        account(-mappedBytes);
        usedBytes = 0;
    }

    private static long round(long size) {
        long step = size <= LINE ? SMALL_STEP : Math.max(LINE, Long.highestOneBit(size - 1) >>> 3);
        return (Math.max(size, 1) + step - 1) & -step;
    }

    private static int classOf(long rounded) {
        int doubling = 63 - Long.numberOfLeadingZeros(rounded);
        return (doubling - 4) * 8 + (int) ((rounded >>> (doubling - 3)) & 7);
    }

    private long carveFromRun(int sizeClass, long size) {
        if (runEnd[sizeClass] - runNext[sizeClass] < size) {
            long wanted = Math.min(LONGEST_RUN, Math.max(SHORTEST_RUN, mappedBytes / 64));
            long run = (Math.max(1, wanted / size) * size + LINE - 1) & -LINE;
            runNext[sizeClass] = carve(run);
            runEnd[sizeClass] = runNext[sizeClass] + run;
        }
        runNext[sizeClass] += size;
        return runNext[sizeClass] - size;
    }

    private long carve(long size) {
        if (end - next < size) {
            long slabSize = Math.min(LARGEST_SLAB, Math.max(FIRST_SLAB, round(mappedBytes / 8)));
            if (size > slabSize / 4) {
                return map(size);
            }
            next = map(slabSize);
            end = next + slabSize;
        }
        next += size;
        return next - size;
    }

    private long map(long size) {
        long slab = UnsafeApi.allocateMemory(slabBytes(size));
        if (Memory.CHECKED) {
            MappedRanges.add(slab, slabBytes(size));
        }
        Memory.putLong(slab + SLAB_NEXT, slabs);
        Memory.putLong(slab + SLAB_PREVIOUS, 0);
        if (slabs != 0) {
            Memory.putLong(slabs + SLAB_PREVIOUS, slab);
        }
        slabs = slab;
        account(slabBytes(size));
        long block = (slab + SLAB_HEADER + LINE - 1) & -LINE;
        Memory.putLong(block - Long.BYTES, slab);
        return block;
    }

    private void unmap(long slab) {
        long following = Memory.getLong(slab + SLAB_NEXT);
        long previous = Memory.getLong(slab + SLAB_PREVIOUS);
        if (following != 0) {
            Memory.putLong(following + SLAB_PREVIOUS, previous);
        }
        if (previous != 0) {
            Memory.putLong(previous + SLAB_NEXT, following);
        } else {
            slabs = following;
        }
        if (Memory.CHECKED) {
            MappedRanges.remove(slab);
        }
        UnsafeApi.freeMemory(slab);
    }

    private void account(long bytes) {
        long before = mappedBytes;
        mappedBytes = before + bytes;
        PROCESS_BYTES.addAndGet(bytes);
    }

    private static long slabBytes(long size) {
        return size + SLAB_HEADER + LINE;
    }
}
