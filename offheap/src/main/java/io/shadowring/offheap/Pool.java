package io.shadowring.offheap;

import java.util.concurrent.atomic.AtomicLong;
import org.agrona.UnsafeApi;

/**
 * A block allocator that one thread at a time owns. It never touches the heap after construction.
 *
 * <p>Sizes are rounded up to one of four classes per doubling, and a freed block serves only its own class, so an
 * address that was once a block of some size can be read for that size until {@link #close()}.
 */
public final class Pool implements AutoCloseable {
    /** Blocks of this size or more start on a cache line. */
    public static final int LINE = 64;

    private static final int SMALL_STEP = 16;
    private static final int CLASSES = 160;
    private static final long FIRST_SLAB = 4096;
    private static final long LARGEST_SLAB = 1 << 20;
    private static final int SLAB_NEXT = 0;
    private static final int SLAB_HEADER = 8;
    private static final AtomicLong PROCESS_BYTES = new AtomicLong();

    private final long[] freeHeads = new long[CLASSES];
    private long slabs;
    private long next;
    private long end;
    private long smallNext;
    private long smallEnd;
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
            block = rounded < LINE ? carveSmall(rounded) : carve(rounded);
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

    @Override
    public void close() {
        while (slabs != 0) {
            long slab = slabs;
            slabs = Memory.getLong(slab + SLAB_NEXT);
            if (Memory.CHECKED) {
                MappedRanges.remove(slab);
            }
            UnsafeApi.freeMemory(slab);
        }
        PROCESS_BYTES.addAndGet(-mappedBytes);
        mappedBytes = 0;
        usedBytes = 0;
    }

    private static long round(long size) {
        long step = size <= LINE ? SMALL_STEP : Math.max(LINE, Long.highestOneBit(size - 1) >>> 2);
        return (Math.max(size, 1) + step - 1) & -step;
    }

    private static int classOf(long rounded) {
        int doubling = 63 - Long.numberOfLeadingZeros(rounded);
        return doubling * 4 + (int) ((rounded >>> (doubling - 2)) & 3);
    }

    private long carveSmall(long size) {
        if (smallEnd - smallNext < size) {
            int run = 12 * LINE;
            smallNext = carve(run);
            smallEnd = smallNext + run;
        }
        smallNext += size;
        return smallNext - size;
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
        long total = size + SLAB_HEADER + LINE;
        long slab = UnsafeApi.allocateMemory(total);
        if (Memory.CHECKED) {
            MappedRanges.add(slab, total);
        }
        Memory.putLong(slab + SLAB_NEXT, slabs);
        slabs = slab;
        long before = mappedBytes;
        mappedBytes = before + total;
        PROCESS_BYTES.addAndGet(total);
        return (slab + SLAB_HEADER + LINE - 1) & -LINE;
    }
}
