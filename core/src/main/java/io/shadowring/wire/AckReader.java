package io.shadowring.wire;

import io.shadowring.offheap.BitReader;

/** Walks the runs of an ack, newest first, keeping none of them. One thread at a time owns it. */
public final class AckReader {
    private long first;
    private long last;

    /** Checks a whole ack, and if it is sound, goes to its first run and returns true. */
    public boolean start(BitReader in, long highest) {
        long start = in.position();
        readRun(in, highest);
        int runs = 1;
        while (runs <= AckRanges.CAPACITY && next(in)) {
            runs++;
        }
        if (runs > AckRanges.CAPACITY || !in.finished()) {
            return false;
        }
        in.seek(start);
        readRun(in, highest);
        return true;
    }

    /** Goes to the next run, or returns false if there is none. */
    public boolean next(BitReader in) {
        if (!in.getBit() || in.failed()) {
            return false;
        }
        readRun(in, first - 2 - in.getGolomb(0, first - 2));
        return true;
    }

    public long first() {
        return first;
    }

    public long last() {
        return last;
    }

    private void readRun(BitReader in, long newLast) {
        last = newLast;
        first = last - in.getGolomb(2, last);
    }
}
