package io.shadowring.offheap;

import java.util.Arrays;

/** The slabs of every open pool, kept only when addresses are checked. Any thread may use it. */
final class MappedRanges {
    /** Starts and ends in turn, ascending; replaced whole on each change so that look-ups take no lock. */
    private static volatile long[] bounds = new long[0];

    private MappedRanges() {}

    static synchronized void add(long address, long length) {
        long[] grown = Arrays.copyOf(bounds, bounds.length + 2);
        grown[grown.length - 2] = address;
        grown[grown.length - 1] = address + length - 1;
        Arrays.sort(grown);
        bounds = grown;
    }

    static synchronized void remove(long address) {
        long[] old = bounds;
        int index = Arrays.binarySearch(old, address);
        long[] shrunk = Arrays.copyOf(old, old.length - 2);
        System.arraycopy(old, index + 2, shrunk, index, shrunk.length - index);
        bounds = shrunk;
    }

    static void require(long address, long length) {
        long[] current = bounds;
        int found = Arrays.binarySearch(current, address);
        int end = found >= 0 ? found | 1 : ~found;
        if ((end & 1) == 0 || length < 0 || address + length - 1 > current[end]) {
            throw new AssertionError("access outside every pool: address=" + address + " length=" + length);
        }
    }
}
