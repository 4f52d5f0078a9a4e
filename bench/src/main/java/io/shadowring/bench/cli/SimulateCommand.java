package io.shadowring.bench.cli;

import static io.shadowring.bench.cli.Limits.within;

import com.google.gson.JsonArray;
import com.google.gson.JsonObject;
import io.shadowring.bench.BadInputException;
import io.shadowring.bench.simulate.Check;
import io.shadowring.bench.simulate.Failure;
import io.shadowring.bench.simulate.Simulation;
import io.shadowring.bench.simulate.Tally;
import java.io.PrintWriter;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(
        name = "simulate",
        sortOptions = false,
        description = "Plays random matches over faulty networks, and checks the guarantees against a model.")
final class SimulateCommand extends Subcommand {
    private static final int MOST_THREADS = 256;
    private static final int LONGEST_PROBLEM = 400;

    @Option(
            names = "--seed",
            paramLabel = "S",
            description = "Seed of the first match; the next has S + 1. Default: ${DEFAULT-VALUE}.")
    long seed = 1;

    @Option(names = "--runs", paramLabel = "N", description = "Matches to play. Default: ${DEFAULT-VALUE}.")
    int runs = 10_000;

    @Option(names = "--threads", paramLabel = "N", description = "Matches at a time. Default: one for each core.")
    int threads = Math.min(MOST_THREADS, Runtime.getRuntime().availableProcessors());

    @Option(
            names = "--stop-after",
            paramLabel = "N",
            description = "Stop soon after this many failures. Default: ${DEFAULT-VALUE}.")
    int stopAfter = 100;

    @Option(names = "--trace", description = "Print every step of the match to standard error. Needs --runs 1.")
    boolean trace;

    @Option(names = "--json", description = "Print one JSON object instead of the summary.")
    boolean json;

    @Override
    public Integer call() throws InterruptedException {
        within("--runs", runs, 1, Integer.MAX_VALUE);
        within("--threads", threads, 1, MOST_THREADS);
        within("--stop-after", stopAfter, 1, Integer.MAX_VALUE);
        BadInputException.require(!trace || runs == 1, "--trace needs --runs 1");
        PrintWriter err = command().getErr();
        Simulation.Outcome outcome = new Simulation(
                        threads, trace ? step -> step.lines().forEach(this::note) : null)
                .run(seed, runs, stopAfter, new Progress(err, "simulate"));
        if (json) {
            command().getOut().println(toJson(outcome));
        } else {
            summarise(outcome, command().getOut());
        }
        return outcome.failures().isEmpty() ? Main.EXACT : Main.FAILED;
    }

    private void summarise(Simulation.Outcome outcome, PrintWriter out) {
        out.printf(
                Locale.ROOT,
                "%,d matches from seed %d: %,d failed%n",
                outcome.matches(),
                seed,
                outcome.failures().size());
        for (Tally.Count count : Tally.Count.values()) {
            out.printf(
                    Locale.ROOT,
                    "  %-18s %,d%n",
                    count.label().replace('_', ' '),
                    outcome.tally().get(count));
        }
        Map<Check, List<Failure>> byCheck = outcome.failures().stream()
                .collect(Collectors.groupingBy(Failure::check, TreeMap::new, Collectors.toList()));
        byCheck.forEach((check, failures) -> {
            Failure shortest = failures.stream()
                    .min(Comparator.comparingLong(Failure::steps))
                    .orElseThrow();
            String problem = Main.oneLine(shortest.problem());
            out.printf(
                    Locale.ROOT,
                    "FAILED %s: %,d, first at seed %d. The shortest:%n  %s%n  bench/shadowring simulate --seed %d --runs 1 --trace%n",
                    check.label(),
                    failures.size(),
                    failures.get(0).seed(),
                    problem.length() > LONGEST_PROBLEM && !trace
                            ? problem.substring(0, LONGEST_PROBLEM) + "..."
                            : problem,
                    shortest.seed());
        });
    }

    private JsonObject toJson(Simulation.Outcome outcome) {
        JsonObject fields = new JsonObject();
        fields.addProperty("seed", seed);
        fields.addProperty("matches", outcome.matches());
        fields.addProperty("failed", outcome.failures().size());
        for (Tally.Count count : Tally.Count.values()) {
            fields.addProperty(count.label(), outcome.tally().get(count));
        }
        JsonArray failures = new JsonArray();
        for (Failure failure : outcome.failures()) {
            JsonObject entry = new JsonObject();
            entry.addProperty("seed", failure.seed());
            entry.addProperty("check", failure.check().label());
            entry.addProperty("problem", failure.problem());
            entry.addProperty("steps", failure.steps());
            failures.add(entry);
        }
        fields.add("failures", failures);
        return fields;
    }
}
