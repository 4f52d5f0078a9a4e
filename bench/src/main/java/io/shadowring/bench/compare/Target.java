package io.shadowring.bench.compare;

import static io.shadowring.bench.compare.Measurements.COLYSEUS;
import static io.shadowring.bench.compare.Measurements.ENGINE;
import static io.shadowring.bench.compare.Measurements.SBE;
import static io.shadowring.bench.report.Numbers.format;
import static io.shadowring.bench.workload.Workload.ARENA;
import static io.shadowring.bench.workload.Workload.CHURN;
import static io.shadowring.bench.workload.Workload.IDLE;
import static io.shadowring.bench.workload.Workload.INTEREST;
import static io.shadowring.bench.workload.Workload.LOSSY;
import static io.shadowring.bench.workload.Workload.MMO;

import io.shadowring.bench.measure.Outcome;
import io.shadowring.bench.workload.Workload;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;

/** One of the project's targets beside its measured figure. */
record Target(String subject, String goal, String measured, boolean met) {
    private static final double MEBIBYTE = 1 << 20;
    private static final int ARENA_BYTES = 18_600;

    static List<Target> all(Measurements run) {
        List<Target> targets = new ArrayList<>(speed(run));
        Outcome arena = run.engine(ARENA);
        targets.add(atMost("`mmo` off-heap on the server", 512, run.engine(MMO).offHeapBytes() / MEBIBYTE, " MiB"));
        double heap = run.engine.values().stream()
                .mapToDouble(one -> one.figures().heapBytesPerTick())
                .max()
                .orElseThrow();
        targets.add(atMost("Heap per tick, on the worst workload", 0, heap, " bytes"));
        run.grown.forEach((what, grown) -> {
            double time = grown.score().tickMicros() / arena.score().tickMicros();
            targets.add(atMost("`arena` with 10× the " + what + ": time", 15, time, "×"));
            targets.add(atMost(
                    "`arena` with 10× the " + what + ": memory",
                    11,
                    (double) grown.offHeapBytes() / arena.offHeapBytes(),
                    "×"));
        });
        double bytes = arena.score().bytesPerClientTick();
        targets.add(new Target(
                "`arena` bytes per client per tick",
                "under " + format(ARENA_BYTES),
                format(bytes),
                bytes < ARENA_BYTES));
        run.bandwidth.forEach((recording, byLag) -> byLag.forEach((lag, sent) -> targets.add(atMost(
                recording.name() + " bytes per tick, lag " + lag,
                Objects.requireNonNull(recording.targets().get(lag)),
                sent,
                ""))));
        return targets;
    }

    private static List<Target> speed(Measurements run) {
        double decode = run.score(ARENA, COLYSEUS).decodeMicros()
                / run.score(ARENA, ENGINE).decodeMicros();
        double mmo = tick(run, MMO) / run.score(INTEREST, COLYSEUS).tickMicros();
        return List.of(
                faster(run, ARENA, COLYSEUS, 8),
                faster(run, ARENA, SBE, 2.5),
                faster(run, INTEREST, COLYSEUS, 20),
                overArena(run, LOSSY, 4),
                overArena(run, CHURN, 2),
                overArena(run, IDLE, 0.1),
                atMost("`mmo` time against " + COLYSEUS + " on `interest`", 1, mmo, "×"),
                atLeast("`arena` client decode speed against " + COLYSEUS, 20, decode));
    }

    private static Target faster(Measurements run, Workload workload, String peer, double times) {
        return atLeast(
                "`" + workload + "` speed against " + peer,
                times,
                run.score(workload, peer).tickMicros() / tick(run, workload));
    }

    private static Target overArena(Measurements run, Workload workload, double times) {
        return atMost(
                "`" + workload + "` time against our `arena`", times, tick(run, workload) / tick(run, ARENA), "×");
    }

    private static double tick(Measurements run, Workload workload) {
        return run.engine(workload).score().tickMicros();
    }

    private static Target atLeast(String subject, double goal, double measured) {
        return new Target(subject, "at least " + format(goal) + "×", format(measured) + "×", measured >= goal);
    }

    private static Target atMost(String subject, double goal, double measured, String unit) {
        return new Target(subject, "at most " + format(goal) + unit, format(measured) + unit, measured <= goal);
    }
}
