package io.shadowring.bench.rig;

import io.shadowring.bench.measure.Figures;
import io.shadowring.bench.measure.Length;
import io.shadowring.bench.measure.Outcome;
import java.util.function.DoubleConsumer;
import java.util.function.Supplier;

/** One measured run of {@link Twins} on a game that has no end of its own: join, warm up, measure, settle and check. */
public record Run(Supplier<? extends Game> games, Network network, int replicas, int threads, Length length) {
    private static final int PROFILED_TICKS = 100;

    /** The follower's first tick of each stint finds the caches cold. This keeps those ticks beyond the p99.9. */
    private static final int STINT_TICKS = 4_000;

    /** Counting by property slows sending, so it gets ticks of its own after the measured ones. */
    public Outcome play(boolean byProperty, DoubleConsumer progress) {
        try (Twins twins = new Twins(games, network, replicas, threads)) {
            Figures withClients = new Figures();
            Figures alone = new Figures();
            for (long first = 0; first < length.total(); first += STINT_TICKS) {
                long end = Math.min(length.total(), first + STINT_TICKS);
                for (long tick = first; tick < end; tick++) {
                    play(twins.leader(), tick, withClients);
                    progress.accept((double) tick / length.total());
                }
                for (long tick = first; tick < end; tick++) {
                    play(twins.follower(), tick, alone);
                }
            }
            alone.adoptClientFigures(withClients);
            return twins.finish(alone, byProperty ? profiledTicks(length) : 0);
        }
    }

    static int profiledTicks(Length length) {
        return Math.min(PROFILED_TICKS, length.ticks());
    }

    private void play(Rig rig, long tick, Figures figures) {
        if (tick < length.warmUp()) {
            rig.tick();
        } else {
            rig.tick(figures);
        }
    }
}
