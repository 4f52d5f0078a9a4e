package io.shadowring.bench.measure;

import java.util.Arrays;

/** A value over time in fixed memory: when the buckets run out, neighbours merge. Adding allocates nothing. */
public final class Series {
    private static final int BUCKETS = 512;

    private final double[] sums = new double[BUCKETS];
    private final double[] peaks = new double[BUCKETS];
    private long width = 1;
    private long count;

    public void add(double value) {
        if (count == width * BUCKETS) {
            for (int i = 0; i < BUCKETS / 2; i++) {
                sums[i] = sums[2 * i] + sums[2 * i + 1];
                peaks[i] = Math.max(peaks[2 * i], peaks[2 * i + 1]);
            }
            Arrays.fill(sums, BUCKETS / 2, BUCKETS, 0);
            Arrays.fill(peaks, BUCKETS / 2, BUCKETS, 0);
            width *= 2;
        }
        int bucket = (int) (count++ / width);
        sums[bucket] += value;
        peaks[bucket] = Math.max(peaks[bucket], value);
    }

    /** How many values were added. */
    public long count() {
        return count;
    }

    /** How many values a full bucket holds. */
    public long width() {
        return width;
    }

    public int buckets() {
        return (int) ((count + width - 1) / width);
    }

    public double mean(int bucket) {
        return sums[bucket] / Math.min(width, count - bucket * width);
    }

    public double peak(int bucket) {
        return peaks[bucket];
    }

    /** The mean of all values, or 0 if there are none. */
    public double mean() {
        return count == 0 ? 0 : Arrays.stream(sums).sum() / count;
    }
}
