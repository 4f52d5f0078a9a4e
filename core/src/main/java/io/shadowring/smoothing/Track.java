package io.shadowring.smoothing;

import io.shadowring.offheap.Memory;
import io.shadowring.offheap.Pool;

/** One actor's samples in order of tick, named by the address of its header. A track always has at least one. */
final class Track {
    /** A sample that is approached smoothly from the one before. */
    static final int GLIDE = 0;
    /** A sample that takes effect at its tick, as at a spawn or a teleport. */
    static final int CUT = 1;
    /** A sample from which the actor is absent. */
    static final int GONE = 2;

    /** Offset in a sample of its values. */
    static final int VALUES = 16;

    private static final int TICK = 0;
    private static final int KIND = 8;

    private static final int ACTOR = 0;
    private static final int SAMPLES = 8;
    private static final int COUNT = 16;
    private static final int CAPACITY = 20;
    private static final int STRIDE = 24;
    private static final int LAYOUT = 28;
    private static final int BYTES = 32;
    private static final int FIRST_CAPACITY = 2;

    private Track() {}

    static long create(Pool pool, long actor, int layout, int sampleBytes) {
        long track = pool.allocateZeroed(BYTES);
        Memory.putLong(track + ACTOR, actor);
        Memory.putInt(track + LAYOUT, layout);
        Memory.putInt(track + STRIDE, sampleBytes);
        Memory.putInt(track + CAPACITY, FIRST_CAPACITY);
        Memory.putLong(track + SAMPLES, pool.allocate(capacityBytes(track)));
        return track;
    }

    static void free(Pool pool, long track) {
        pool.free(sample(track, 0), capacityBytes(track));
        pool.free(track, BYTES);
    }

    static long actor(long track) {
        return Memory.getLong(track + ACTOR);
    }

    static int layout(long track) {
        return Memory.getInt(track + LAYOUT);
    }

    static int count(long track) {
        return Memory.getInt(track + COUNT);
    }

    static long sample(long track, int index) {
        return Memory.getLong(track + SAMPLES) + index * stride(track);
    }

    static long last(long track) {
        return sample(track, count(track) - 1);
    }

    static double tick(long sample) {
        return Double.longBitsToDouble(Memory.getLong(sample + TICK));
    }

    static int kind(long sample) {
        return Memory.getInt(sample + KIND);
    }

    /** Adds a sample with the values of the last one, and returns it. */
    static long append(Pool pool, long track, double tick, int kind) {
        int count = count(track);
        if (count == Memory.getInt(track + CAPACITY)) {
            long bytes = capacityBytes(track);
            Memory.putLong(track + SAMPLES, pool.resize(sample(track, 0), bytes, 2 * bytes, bytes));
            Memory.putInt(track + CAPACITY, 2 * count);
        }
        long sample = sample(track, count);
        if (count > 0) {
            Memory.copy(last(track), sample, stride(track));
        }
        Memory.putLong(sample + TICK, Double.doubleToRawLongBits(tick));
        Memory.putInt(sample + KIND, kind);
        Memory.putInt(track + COUNT, count + 1);
        return sample;
    }

    /** Drops the samples before the last one at or before a tick. */
    static void trim(long track, double tick) {
        int dropped = 0;
        while (dropped + 1 < count(track) && tick(sample(track, dropped + 1)) <= tick) {
            dropped++;
        }
        if (dropped > 0) {
            int kept = count(track) - dropped;
            Memory.copy(sample(track, dropped), sample(track, 0), kept * stride(track));
            Memory.putInt(track + COUNT, kept);
        }
    }

    private static long stride(long track) {
        return Memory.getInt(track + STRIDE);
    }

    private static long capacityBytes(long track) {
        return Memory.getInt(track + CAPACITY) * stride(track);
    }
}
