package io.shadowring.bench.cli;

import io.shadowring.bench.BadInputException;
import io.shadowring.bench.compare.Measurements;
import io.shadowring.bench.compare.Results;
import io.shadowring.bench.peer.Colyseus;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(
        name = "compare",
        description = "Measures the engine against its peers and targets. Needs Node.js, and takes minutes.")
final class CompareCommand extends Subcommand {
    /** The checkout, which the script names. */
    private static final Path HOME =
            Path.of(System.getProperty("shadowring.home", ".")).toAbsolutePath();

    @Option(names = "--out", paramLabel = "DIR", description = "Where to write. Default: perf-results in the checkout.")
    Path out = HOME.resolve("perf-results");

    @Option(
            names = "--traces",
            paramLabel = "DIR",
            description = "The real games' traces. Default: ../shared/traces from the checkout.")
    Path traces = HOME.resolve("../shared/traces").normalize();

    @Override
    public Integer call() {
        try {
            Files.createDirectories(out);
        } catch (IOException e) {
            throw new BadInputException("write", out, e);
        }
        Measurements run = new Measurements(
                new Colyseus(HOME.resolve("bench/colyseus")), traces, text -> note("compare: " + text));
        Results results = new Results(run);
        OutputFile.write(out.resolve("README.md"), results.markdown());
        OutputFile.write(out.resolve(Results.CHART_FILE), results.chart());
        command().getOut().println(results.targets());
        command().getOut().println("Wrote " + out.resolve("README.md"));
        run.failures().forEach(failure -> note("failed: " + failure));
        return run.failures().isEmpty() ? Main.EXACT : Main.FAILED;
    }
}
