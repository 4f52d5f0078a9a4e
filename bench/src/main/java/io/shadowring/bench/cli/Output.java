package io.shadowring.bench.cli;

import static io.shadowring.bench.report.Numbers.format;

import com.google.gson.JsonObject;
import io.shadowring.bench.measure.Figures;
import io.shadowring.bench.measure.Outcome;
import io.shadowring.bench.measure.Phase;
import io.shadowring.bench.measure.Timings;
import io.shadowring.bench.report.Numbers;
import io.shadowring.bench.report.Report;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Option;

/** The options that say how a run's outcome is shown, and the showing of it. */
final class Output {
    @Option(names = "--json", description = "Print one JSON object instead of the summary.")
    boolean json;

    @Option(names = "--report", paramLabel = "FILE.html", description = "Also write a page with charts.")
    @Nullable
    Path report;

    private final Map<String, String> facts = new LinkedHashMap<>();
    private final JsonObject fields = new JsonObject();

    /** Adds a line to the top of the summary. */
    void fact(String label, String text) {
        facts.put(label, text);
    }

    /** The JSON object, to which a subcommand adds what it ran. */
    JsonObject fields() {
        return fields;
    }

    /** Shows an outcome and returns the exit status. */
    int show(CommandLine command, String title, Outcome outcome) {
        Figures figures = outcome.figures();
        addFacts(outcome);
        addFields(outcome);
        if (json) {
            command.getOut().println(fields);
        } else {
            command.getOut().println(Main.oneLine(title));
            facts.forEach((label, text) -> command.getOut().printf("  %-14s %s%n", label, Main.oneLine(text)));
        }
        outcome.mismatches().first().forEach(text -> command.getErr().println("mismatch: " + Main.oneLine(text)));
        if (report != null) {
            Report page = new Report(title, facts, figures.tickMicros(), figures.bytes(), outcome.propertyBytes());
            OutputFile.write(report, page.html());
        }
        return outcome.mismatches().count() == 0 ? Main.EXACT : Main.FAILED;
    }

    private void addFacts(Outcome outcome) {
        Figures figures = outcome.figures();
        Timings tick = figures.tick();
        long mismatches = outcome.mismatches().count();
        fact(
                "Server tick",
                "p50 " + format(tick.medianMicros()) + " µs, p99 " + format(tick.microsAt(99)) + " µs, p99.9 "
                        + format(tick.microsAt(99.9)) + " µs");
        fact(
                "Phases, p50",
                Arrays.stream(Phase.values())
                        .map(phase -> nameOf(phase) + " "
                                + format(figures.phase(phase).medianMicros()) + " µs")
                        .collect(Collectors.joining(", ")));
        fact("Client decode", "p50 " + format(figures.decode().medianMicros()) + " µs per tick");
        fact("Bandwidth", format(figures.bytes().mean()) + " bytes per client per tick");
        fact(
                "Heap",
                format(figures.heapBytesPerTick()) + " bytes per tick, server and replicas"
                        + (figures.allocatingTicks() == 0
                                ? ""
                                : "; all of it in " + figures.allocatingTicks() + " tick(s)"));
        fact("Off-heap", Numbers.mebibytes(outcome.offHeapBytes()) + " on the server");
        fact("Clients", mismatches == 0 ? "all exact" : "NOT EXACT: " + format((double) mismatches) + " mismatches");
    }

    private void addFields(Outcome outcome) {
        Figures figures = outcome.figures();
        fields.addProperty("ticks", figures.bytes().count());
        fields.addProperty("tick_us_p50", figures.tick().medianMicros());
        fields.addProperty("tick_us_p99", figures.tick().microsAt(99));
        fields.addProperty("tick_us_p999", figures.tick().microsAt(99.9));
        for (Phase phase : Phase.values()) {
            fields.addProperty(nameOf(phase) + "_us_p50", figures.phase(phase).medianMicros());
        }
        fields.addProperty("decode_us_p50", figures.decode().medianMicros());
        fields.addProperty("bytes_per_client_tick", figures.bytes().mean());
        fields.addProperty("heap_bytes_per_tick", figures.heapBytesPerTick());
        fields.addProperty("allocating_ticks", figures.allocatingTicks());
        fields.addProperty("offheap_bytes", outcome.offHeapBytes());
        fields.addProperty("deferred", outcome.deferred());
        fields.addProperty("mismatches", outcome.mismatches().count());
    }

    private static String nameOf(Phase phase) {
        return phase.name().toLowerCase(Locale.ROOT);
    }
}
