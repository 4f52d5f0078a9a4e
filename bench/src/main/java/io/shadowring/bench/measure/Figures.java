package io.shadowring.bench.measure;

import java.util.EnumMap;
import java.util.Map;

/** What the measured ticks of one run cost. Recording allocates nothing. */
public final class Figures {
    private final Timings tick = new Timings();
    private Timings decode = new Timings();
    private final Map<Phase, Timings> phases = new EnumMap<>(Phase.class);
    private final Series tickMicros = new Series();
    private final Series bytes = new Series();
    private long tickNanos;
    private long heapBytes;
    private long heapTicks;
    private long allocatingTicks;

    public Figures() {
        for (Phase phase : Phase.values()) {
            phase(phase);
        }
    }

    public void record(Phase phase, long nanos) {
        phase(phase).record(nanos);
        tickNanos += nanos;
    }

    /** Ends a tick whose phases have been recorded. */
    public void endTick(double bytesPerClient) {
        tick.record(tickNanos);
        tickMicros.add(tickNanos / 1_000.0);
        bytes.add(bytesPerClient);
        tickNanos = 0;
    }

    /** Adds one tick's allocation by the server and all replicas. */
    public void recordHeap(long allocated) {
        heapBytes += allocated;
        heapTicks++;
        allocatingTicks += allocated > 0 ? 1 : 0;
    }

    /** Leaves the ticks so far out of {@link #heapBytesPerTick()}, as part of setting up. */
    public void restartHeap() {
        heapBytes = 0;
        heapTicks = 0;
        allocatingTicks = 0;
    }

    /** Takes what needs replicas to measure, decoding and heap, from a run of the same ticks that had them. */
    public void adoptClientFigures(Figures withClients) {
        decode = withClients.decode;
        heapBytes = withClients.heapBytes;
        heapTicks = withClients.heapTicks;
        allocatingTicks = withClients.allocatingTicks;
    }

    public Timings tick() {
        return tick;
    }

    public Timings phase(Phase phase) {
        return phases.computeIfAbsent(phase, absent -> new Timings());
    }

    /** One client's time to apply a tick's packets and write its acknowledgement. */
    public Timings decode() {
        return decode;
    }

    public Series tickMicros() {
        return tickMicros;
    }

    /** Bytes per client in each tick, headers included. */
    public Series bytes() {
        return bytes;
    }

    /** In how many ticks anything was allocated, which tells a one-off from steady garbage. */
    public long allocatingTicks() {
        return allocatingTicks;
    }

    public double heapBytesPerTick() {
        return heapTicks == 0 ? 0 : (double) heapBytes / heapTicks;
    }
}
