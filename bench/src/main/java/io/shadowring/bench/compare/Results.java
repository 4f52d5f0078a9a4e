package io.shadowring.bench.compare;

import static io.shadowring.bench.report.Numbers.format;

import com.sun.management.OperatingSystemMXBean;
import io.shadowring.bench.measure.Length;
import io.shadowring.bench.measure.Outcome;
import io.shadowring.bench.measure.Phase;
import io.shadowring.bench.measure.Score;
import io.shadowring.bench.measure.Timings;
import io.shadowring.bench.report.Charts;
import io.shadowring.bench.report.Numbers;
import io.shadowring.bench.report.Templates;
import io.shadowring.bench.workload.Workload;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.function.ToDoubleFunction;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** A comparison's measurements as a Markdown page and its chart. */
public record Results(Measurements run) {
    public static final String CHART_FILE = "peers.svg";

    /** The table of targets alone. */
    public String targets() {
        return table(
                row("What", "Target", "Measured", "Result"),
                Target.all(run).stream()
                        .map(target -> row(
                                target.subject(),
                                target.goal(),
                                target.measured(),
                                target.met() ? "met" : "**missed**")));
    }

    public String markdown() {
        List<String> credits = run.bandwidth.keySet().stream()
                .map(recording -> recording.name() + ": " + recording.credit())
                .toList();
        return Templates.fill(
                "results.mustache",
                Map.of(
                        "failures", run.failures(),
                        "targets", targets(),
                        "peers", peers(),
                        "workloads", workloads(),
                        "machine", machine() + ", Node.js " + run.nodeVersion,
                        "chart", CHART_FILE,
                        "forks", Measurements.SBE_FORKS,
                        "runs",
                                Map.of(
                                        "long",
                                        describe(Measurements.LONG),
                                        "medium",
                                        describe(Measurements.MEDIUM),
                                        "short",
                                        describe(Measurements.SHORT)),
                        "credits", credits));
    }

    public String chart() {
        return Charts.bars(List.of(
                panel(Workload.ARENA, "server tick, µs", Score::tickMicros, true),
                panel(Workload.INTEREST, "server tick, µs", Score::tickMicros, true),
                panel(Workload.ARENA, "client decode, µs", Score::decodeMicros, false),
                panel(Workload.ARENA, "bytes per client per tick", Score::bytesPerClientTick, false)));
    }

    /** Zay-ES-Net's server tick would leave no room to tell the others apart, so the heading gives it. */
    private Charts.Panel panel(Workload workload, String what, ToDoubleFunction<Score> figure, boolean zayOffScale) {
        String zay = format(figure.applyAsDouble(run.score(workload, Measurements.ZAY_ES)));
        return new Charts.Panel(
                workload + ": " + what + (zayOffScale ? " (" + Measurements.ZAY_ES + ", not drawn: " + zay + ")" : ""),
                run.scores(workload).entrySet().stream()
                        .filter(entry -> !(zayOffScale && entry.getKey().equals(Measurements.ZAY_ES)))
                        .map(entry -> new Charts.Bar(
                                entry.getKey(),
                                figure.applyAsDouble(entry.getValue()),
                                entry.getKey().equals(Measurements.ENGINE)))
                        .toList());
    }

    private String peers() {
        List<String> rows = new ArrayList<>();
        run.scores.forEach((workload, scores) -> scores.forEach((name, score) -> rows.add(row(
                "`" + workload + "`",
                name,
                format(score.tickMicros()),
                format(score.decodeMicros()),
                format(score.bytesPerClientTick())))));
        return table(
                row("Workload", "Library", "Server tick, µs", "Client decode, µs", "Bytes per client per tick"),
                rows.stream());
    }

    private String workloads() {
        List<String> rows = new ArrayList<>();
        run.engine.forEach((workload, outcome) -> rows.add(workloadRow("`" + workload + "`", outcome)));
        run.grown.forEach((what, outcome) -> rows.add(workloadRow("`arena`, 10× " + what, outcome)));
        return table(
                row(
                        "Workload",
                        "p50, µs",
                        "p99",
                        "p99.9",
                        "Write / commit / send / ack",
                        "Bytes",
                        "Heap bytes",
                        "Off-heap"),
                rows.stream());
    }

    private static String workloadRow(String name, Outcome outcome) {
        Timings tick = outcome.figures().tick();
        return row(
                name,
                format(tick.medianMicros()),
                format(tick.microsAt(99)),
                format(tick.microsAt(99.9)),
                Arrays.stream(Phase.values())
                        .map(phase -> format(outcome.figures().phase(phase).medianMicros()))
                        .collect(Collectors.joining(" / ")),
                format(outcome.figures().bytes().mean()),
                format(outcome.figures().heapBytesPerTick()),
                Numbers.mebibytes(outcome.offHeapBytes()));
    }

    public static String machine() {
        OperatingSystemMXBean system = (OperatingSystemMXBean) ManagementFactory.getOperatingSystemMXBean();
        return system.getAvailableProcessors() + " cores (" + processor() + system.getArch() + "), "
                + Numbers.mebibytes(system.getTotalMemorySize()) + ", " + system.getName() + ", "
                + System.getProperty("java.vm.name") + " " + Runtime.version().feature() + "."
                + Runtime.version().interim() + "." + Runtime.version().update();
    }

    /** The processor's name and a comma, where Linux gives one. */
    private static String processor() {
        try (Stream<String> lines = Files.lines(Path.of("/proc/cpuinfo"))) {
            return lines.filter(line -> line.startsWith("model name") || line.startsWith("CPU part"))
                    .findFirst()
                    .map(line -> line.replaceFirst("model name\\s*: ", "").replaceFirst("\\s*: ", " ") + ", ")
                    .orElse("");
        } catch (IOException notLinux) {
            return "";
        }
    }

    private static String describe(Length length) {
        return format(length.ticks()) + " ticks after " + format(length.warmUp());
    }

    private static String table(String header, Stream<String> rows) {
        return header + header.replaceAll("[^|\\n]+", "---") + rows.collect(Collectors.joining());
    }

    public static String row(String... cells) {
        return "| " + String.join(" | ", cells) + " |\n";
    }
}
