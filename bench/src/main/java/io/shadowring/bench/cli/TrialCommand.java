package io.shadowring.bench.cli;

import static io.shadowring.bench.cli.Limits.chance;
import static io.shadowring.bench.cli.Limits.within;

import io.shadowring.bench.quic.QuicTransport;
import io.shadowring.bench.quic.Trial;
import io.shadowring.bench.quic.TrialReport;
import io.shadowring.bench.workload.Scenario;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(
        name = "trial",
        sortOptions = false,
        description = "Serves QUIC clients on loopback at 30 Hz while some are killed and rejoin, and checks them all.")
final class TrialCommand extends Subcommand {
    private static final int MOST_ACTORS = 10_000;
    private static final int MOST_SECONDS = 3_600;

    @Option(names = "--clients", paramLabel = "N", description = "Default: ${DEFAULT-VALUE}.")
    int clients = 200;

    @Option(names = "--actors", paramLabel = "N", description = "All see them all. Default: ${DEFAULT-VALUE}.")
    int actors = 1_000;

    @Option(names = "--seconds", paramLabel = "N", description = "Time to measure. Default: ${DEFAULT-VALUE}.")
    int seconds = 60;

    @Option(names = "--kills", paramLabel = "N", description = "Clients killed each second. Default: ${DEFAULT-VALUE}.")
    int kills = 2;

    @Option(names = "--loss", paramLabel = "P", description = "Chance of losing a UDP packet, each way, from 0 to 1.")
    double loss;

    @Option(
            names = "--seed",
            paramLabel = "SEED",
            description = "Seed of the writes, kills and losses. Default: ${DEFAULT-VALUE}.")
    long seed = Scenario.DEFAULT_SEED;

    @Option(names = "--json", description = "Print one JSON object instead of the summary.")
    boolean json;

    @Option(names = "--out", paramLabel = "FILE.md", description = "Also write the summary, which is Markdown.")
    @Nullable
    Path out;

    @Override
    public Integer call() throws InterruptedException {
        Trial.Plan plan = new Trial.Plan(
                within("--clients", clients, 1, QuicTransport.MOST_CLIENTS),
                within("--actors", actors, 1, MOST_ACTORS),
                within("--seconds", seconds, 1, MOST_SECONDS),
                within("--kills", kills, 0, Trial.RATE),
                chance("--loss", loss),
                seed);
        OutputFile.check(out);

        Trial.Result result = Trial.run(plan, new Progress(command().getErr(), "trial"));

        TrialReport report = new TrialReport(plan, result);
        command().getOut().print(json ? report.json() + "\n" : report.markdown());
        result.mismatches().first().forEach(text -> note("mismatch: " + text));
        if (result.uncheckedUpdates() > 0) {
            note("failed: the clients fell too far behind to be checked; run fewer, or on a quieter machine");
        }
        if (out != null) {
            OutputFile.write(out, report.markdown());
        }
        return result.mismatches().count() + result.uncheckedUpdates() == 0 ? Main.EXACT : Main.FAILED;
    }
}
