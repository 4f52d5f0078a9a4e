package io.shadowring.offheap;

/**
 * Stands in for the prefetch instruction that Java lacks. A short loop that only reads a word of each block about to be
 * worked on has many cache misses in progress at once, where the work itself would have one. One thread owns an instance.
 */
public final class Prefetch {
    /** Blocks to read ahead at a time: enough to overlap, and few enough to stay in the nearest cache. */
    public static final int BATCH = 128;

    @SuppressWarnings("UnusedVariable") // Storing it is what stops the compiler from dropping the reads.
    private long kept;

    /** A prefetcher for one thread. */
    public Prefetch() {}

    /** Reads the byte at each of a list of addresses, and empties the list. */
    public void readAll(LongList addresses) {
        long sum = 0;
        for (int i = 0; i < addresses.size(); i++) {
            sum += Memory.getByte(addresses.get(i));
        }
        addresses.clear();
        keep(sum);
    }

    /** Takes the sum of the words read. */
    public void keep(long sum) {
        kept = sum;
    }
}
