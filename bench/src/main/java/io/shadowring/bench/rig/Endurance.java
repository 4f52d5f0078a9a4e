package io.shadowring.bench.rig;

import io.shadowring.bench.measure.Figures;
import io.shadowring.bench.measure.Length;
import io.shadowring.bench.measure.Outcome;
import io.shadowring.bench.measure.Stopwatch;
import java.util.Map;
import java.util.function.DoubleConsumer;

/**
 * One play of a game that is light enough to go on for hours without a garbage collector: a few clients are replicas,
 * which are checked at the end, and the others only acknowledge.
 */
public record Endurance(Game game, Network network, int replicas, int threads, Length length) {
    /** The bytes in use at one moment: the process's heap, and the server's off-heap memory. */
    public record Use(long heap, long offHeap) {}

    /** {@code allocated} is what the game thread put on the heap in the measured ticks, the harness included. */
    public record Result(Outcome outcome, Use warm, Use end, long allocated) {}

    /** Joins, warms up, measures, settles and checks. What {@code progress} allocates is counted too. */
    public Result play(boolean byProperty, DoubleConsumer progress) {
        Network light = network.with(network.clients(), (world, all) -> new StandInTransport(world, all, replicas));
        try (Rig rig = new Rig(game, light, threads)) {
            Figures figures = new Figures();
            Stopwatch whole = new Stopwatch();
            rig.join();
            for (int tick = 0; tick < length.warmUp(); tick++) {
                rig.tick();
                progress.accept((double) tick / length.total());
            }
            Use warm = use(rig);
            whole.start();
            for (long tick = length.warmUp(); tick < length.total(); tick++) {
                rig.tick(figures);
                progress.accept((double) tick / length.total());
            }
            whole.stop();
            Use end = use(rig);
            Map<String, Double> bytes = byProperty ? rig.profile(Run.profiledTicks(length)) : Map.of();
            return new Result(rig.finish(figures, bytes), warm, end, whole.takeGarbage());
        }
    }

    private static Use use(Rig rig) {
        Runtime runtime = Runtime.getRuntime();
        return new Use(runtime.totalMemory() - runtime.freeMemory(), rig.world().offHeapBytes());
    }
}
