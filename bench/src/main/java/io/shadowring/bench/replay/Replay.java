package io.shadowring.bench.replay;

import io.shadowring.bench.measure.Figures;
import io.shadowring.bench.measure.Outcome;
import io.shadowring.bench.rig.Network;
import io.shadowring.bench.rig.Rig;
import io.shadowring.bench.rig.SimulatedTransport;
import java.io.Writer;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.function.DoubleConsumer;
import org.jspecify.annotations.Nullable;

/** One measured and checked playing of a trace, from its first tick until the clients settle. */
public record Replay(Tiling tiling, TraceLayout layout, Network network) {
    private static final long LONGEST_REHEARSAL_NANOS = TimeUnit.SECONDS.toNanos(1);
    private static final int MOST_REHEARSALS = 20;
    private static final int MOST_REHEARSED_TICKS = 10_000;

    /** The first tenth of a trace is when memory grows to size, so it counts as setting up. */
    private static final int SET_UP_SHARE = 10;

    /** Counting by property slows sending, so it gets a playing of its own, with the same seed. */
    public Outcome play(@Nullable Writer dump, boolean byProperty, DoubleConsumer progress) {
        int steps = tiling.timeline.steps();
        rehearse(steps);
        Map<String, Double> propertyBytes = Map.of();
        if (byProperty) {
            try (Rig rig = unchecked()) {
                propertyBytes = rig.profile(steps);
            }
        }
        Audit audit =
                new Audit(tiling, layout, network.clients(), dump == null ? null : new Dump(tiling, layout, dump));
        try (Rig rig = new Rig(new TraceGame(tiling, layout, audit), network, 1)) {
            Figures figures = new Figures();
            for (int step = 0; step < steps; step++) {
                if (step == (steps + SET_UP_SHARE - 1) / SET_UP_SHARE) {
                    figures.restartHeap();
                }
                rig.tick(figures);
                progress.accept((double) step / steps);
            }
            return rig.finish(figures, propertyBytes);
        }
    }

    /** Warms the JIT up on worlds that are thrown away, so that every tick of the real one can be measured. */
    private void rehearse(int steps) {
        long start = System.nanoTime();
        long total = Math.min(MOST_REHEARSED_TICKS, (long) MOST_REHEARSALS * steps);
        for (long played = 0; played < total; played += steps) {
            try (Rig rig = unchecked()) {
                for (int step = 0; step < Math.min(steps, total - played); step++) {
                    rig.tick();
                    if (System.nanoTime() - start > LONGEST_REHEARSAL_NANOS) {
                        return;
                    }
                }
            }
        }
    }

    private Rig unchecked() {
        Network simulated = network.with(network.clients(), SimulatedTransport::new);
        return new Rig(new TraceGame(tiling, layout, null), simulated, 1);
    }
}
