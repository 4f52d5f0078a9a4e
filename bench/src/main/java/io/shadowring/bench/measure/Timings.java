package io.shadowring.bench.measure;

import org.HdrHistogram.Histogram;

/** The distribution of one duration, to three significant digits. Recording allocates nothing. */
public final class Timings {
    private static final long LONGEST_NANOS = 3_600_000_000_000L;

    private final Histogram nanos = new Histogram(LONGEST_NANOS, 3);

    public void record(long elapsedNanos) {
        nanos.recordValue(Math.min(elapsedNanos, LONGEST_NANOS));
    }

    public double microsAt(double percentile) {
        return nanos.getValueAtPercentile(percentile) / 1_000.0;
    }

    public double medianMicros() {
        return microsAt(50);
    }
}
