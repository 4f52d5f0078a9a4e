package io.shadowring.wire;

import io.shadowring.offheap.BitWriter;

/**
 * The sequence numbers that a replica has accepted, as runs from oldest to newest. {@link AckReader} reads what it writes. One thread owns an instance.
 */
public final class AckRanges {
    static final int CAPACITY = 512;
    /** A run is in this many acks after it last grew, so that losing one ack loses nothing. */
    private static final int REPEATS = 4;
    /** The most that one run takes: two plain values after their escapes. */
    private static final int MAX_RUN_BYTES = 23;

    private final long[] firsts = new long[CAPACITY];
    private final long[] lasts = new long[CAPACITY];
    private final long[] touched = new long[CAPACITY];
    private int count;
    private long acks;
    private long forgottenThrough = -1;

    /** Whether a number is too old to tell if it was accepted. */
    public boolean isForgotten(long sequence) {
        return sequence <= forgottenThrough;
    }

    public boolean contains(long sequence) {
        int run = runAtOrBefore(sequence);
        return run >= 0 && sequence <= lasts[run];
    }

    /** Adds a number that is neither forgotten nor here. */
    public void add(long sequence) {
        int run = runAtOrBefore(sequence);
        if (run < 0 || lasts[run] + 1 != sequence) {
            if (count == CAPACITY) {
                forgottenThrough = run < 0 ? sequence : lasts[0];
                if (run < 0) {
                    return;
                }
                shift(1, 0);
                run--;
            }
            run++;
            shift(run, run + 1);
            firsts[run] = sequence;
        }
        lasts[run] = sequence;
        touched[run] = acks;
        if (run + 1 < count && firsts[run + 1] == sequence + 1) {
            lasts[run] = lasts[run + 1];
            shift(run + 2, run + 1);
        }
    }

    /** The number that goes in the ack's header. */
    public long highest() {
        return lasts[count - 1];
    }

    /** Writes the recent runs, newest first, as far as they fit. There must be at least one. */
    public void write(BitWriter out, int packetSize) {
        out.putGolomb(lasts[count - 1] - firsts[count - 1], 2);
        long previous = firsts[count - 1];
        for (int run = count - 2; run >= 0 && out.bytes() + MAX_RUN_BYTES < packetSize; run--) {
            if (acks - touched[run] < REPEATS) {
                out.putBit(true);
                out.putGolomb(previous - lasts[run] - 2, 0);
                out.putGolomb(lasts[run] - firsts[run], 2);
                previous = firsts[run];
            }
        }
        out.putBit(false);
        acks++;
    }

    private int runAtOrBefore(long sequence) {
        int run = count - 1;
        while (run >= 0 && firsts[run] > sequence) {
            run--;
        }
        return run;
    }

    private void shift(int from, int to) {
        System.arraycopy(firsts, from, firsts, to, count - from);
        System.arraycopy(lasts, from, lasts, to, count - from);
        System.arraycopy(touched, from, touched, to, count - from);
        count += to - from;
    }
}
