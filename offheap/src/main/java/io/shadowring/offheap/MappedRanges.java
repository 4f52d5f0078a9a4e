package io.shadowring.offheap;

import java.util.Arrays;

/** The slabs of every open pool, kept only when addresses are checked. Any thread may use it. */
final class MappedRanges {
    /** Starts and ends in turn, ascending; replaced whole on each change so that look-ups take no lock. */
    private static volatile long[] bounds = new long[0];

    /** By page, the index of the start that last served it. Any value is safe, since it is checked before it is used. */
    private static final int[] HINTS = new int[4096];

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
        int page = (int) (address >>> 10) & (HINTS.length - 1);
        int hint = HINTS[page];
        if (hint < current.length
                && address >= current[hint]
                && length > 0
                && length - 1 <= current[hint + 1] - address) {
            return;
        }
        int found = Arrays.binarySearch(current, address);
        int end = found >= 0 ? found | 1 : ~found;
        if ((end & 1) == 0 || length < 0 || address + length - 1 > current[end]) {
            throw new AssertionError("access outside every pool: address=" + address + " length=" + length);
        }
        HINTS[page] = end - 1;
    }
}
