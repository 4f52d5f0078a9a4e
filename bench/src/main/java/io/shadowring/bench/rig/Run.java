package io.shadowring.bench.rig;

import io.shadowring.bench.measure.Figures;
import io.shadowring.bench.measure.Length;
import io.shadowring.bench.measure.Outcome;
import java.util.Map;
import java.util.function.DoubleConsumer;

/** One measured run of a game that has no end of its own: join, warm up, measure, settle and check. */
public record Run(Game game, Network network, int threads, Length length) {
    private static final int PROFILED_TICKS = 100;

    /** Counting by property slows sending, so it gets ticks of its own after the measured ones. */
    public Outcome play(boolean byProperty, DoubleConsumer progress) {
        try (Rig rig = new Rig(game, network, threads)) {
            Figures figures = new Figures();
            rig.join();
            for (long tick = 0; tick < length.total(); tick++) {
                if (tick < length.warmUp()) {
                    rig.tick();
                } else {
                    rig.tick(figures);
                }
                progress.accept((double) tick / length.total());
            }
            return rig.finish(figures, byProperty ? rig.profile(Math.min(PROFILED_TICKS, length.ticks())) : Map.of());
        }
    }
}
