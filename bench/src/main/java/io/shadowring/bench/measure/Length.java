package io.shadowring.bench.measure;

/** How many ticks to run unmeasured, so that the JIT compiles the hot paths, and how many to measure after that. */
public record Length(int warmUp, int ticks) {
    public long total() {
        return (long) warmUp + ticks;
    }
}
