package io.shadowring.bench.cli;

import static io.shadowring.bench.cli.Limits.chance;
import static io.shadowring.bench.cli.Limits.within;
import static io.shadowring.bench.report.Numbers.format;

import io.shadowring.bench.BadInputException;
import io.shadowring.bench.measure.Outcome;
import io.shadowring.bench.replay.Replay;
import io.shadowring.bench.replay.Tiling;
import io.shadowring.bench.replay.TraceLayout;
import io.shadowring.bench.rig.Network;
import io.shadowring.bench.trace.Timeline;
import io.shadowring.bench.trace.Trace;
import io.shadowring.bench.workload.Scenario;
import io.shadowring.testing.Faults;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.io.Writer;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "replay",
        sortOptions = false,
        description = "Plays a recorded game, to show what it would cost to replicate.")
final class ReplayCommand extends Subcommand {
    private static final int LONGEST_DELAY = 1_000;
    private static final int MOST_COPIES = 1_000_000;

    @Parameters(
            paramLabel = "TRACE",
            description = "A CSV file, plain or gzipped, with a row for each live id in each tick.")
    Path file = Path.of("");

    @Option(
            names = "--step",
            paramLabel = "COLUMN=STEP",
            description = "Quantise a decimal column; * is all the others. Repeatable.")
    Map<String, Double> steps = new LinkedHashMap<>();

    @Option(
            names = "--clients",
            paramLabel = "N",
            description = "Clients, who all see everything. Default: ${DEFAULT-VALUE}.")
    int clients = 1;

    @Option(names = "--loss", paramLabel = "P", description = "Chance of losing a packet, each way, from 0 to 1.")
    double loss;

    @Option(names = "--duplicate", paramLabel = "P", description = "Chance that a packet arrives twice.")
    double duplicate;

    @Option(names = "--rtt", paramLabel = "TICKS", description = "Round trip. Default: 1, an ack before the next tick.")
    int roundTrip = 1;

    @Option(
            names = "--jitter",
            paramLabel = "TICKS",
            description = "Most extra delay of a packet, which reorders them.")
    int jitter;

    @Option(names = "--seed", paramLabel = "SEED", description = "Seed of the faults. Default: ${DEFAULT-VALUE}.")
    long seed = Scenario.DEFAULT_SEED;

    @Option(
            names = "--transport",
            paramLabel = "NAME",
            description = "${COMPLETION-CANDIDATES}. Default: ${DEFAULT-VALUE}.")
    TransportChoice transport = TransportChoice.SIMULATOR;

    @Option(names = "--tile", paramLabel = "N", description = "Play N time-shifted copies at once.")
    int copies = 1;

    @Option(names = "--tick-column", paramLabel = "NAME", description = "Default: ${DEFAULT-VALUE}.")
    String tickColumn = "tick";

    @Option(names = "--id-column", paramLabel = "NAME", description = "Default: ${DEFAULT-VALUE}.")
    String idColumn = "id";

    @Option(
            names = "--dump",
            paramLabel = "OUT",
            description = "Write what the first client holds after every tick, as CSV.")
    @Nullable
    Path dump;

    @Mixin
    Output output = new Output();

    @Override
    public Integer call() {
        Faults faults = new Faults(
                chance("--loss", loss),
                chance("--duplicate", duplicate),
                within("--rtt", roundTrip, 1, LONGEST_DELAY),
                within("--jitter", jitter, 0, LONGEST_DELAY));
        within("--clients", clients, 1, Limits.MOST_CLIENTS);
        within("--tile", copies, 1, MOST_COPIES);
        OutputFile.check(dump, file);
        OutputFile.check(output.report, file, dump);

        Trace trace = Trace.read(file, tickColumn, idColumn);
        TraceLayout layout = new TraceLayout(trace, steps);
        Tiling tiling = new Tiling(trace, copies);
        int mostAlive = tiling.mostAlive();
        Limits.requireRoom(clients, mostAlive, layout.layout().shape().rowBytes());
        trace.notes().forEach(text -> note("note: " + text));
        if (tiling.timeline().shortenedGaps() > 0) {
            note("note: " + tiling.timeline().shortenedGaps() + " gap(s) between ticks were shortened to "
                    + Timeline.LONGEST_GAP + " empty ticks");
        }

        Outcome outcome =
                play(new Replay(tiling, layout, new Network(clients, client -> faults, seed, transport.factory())));

        output.fact(
                "Trace", format(tiling.timeline().steps()) + " ticks, at most " + format(mostAlive) + " actors alive");
        output.fact("Properties", layout.describe());
        output.fact(
                "Network",
                clients + " client(s), loss " + format(loss) + ", duplicates " + format(duplicate) + ", round trip "
                        + roundTrip + ", jitter " + jitter + ", " + transport);
        output.fields().addProperty("trace", file.toString());
        output.fields().addProperty("actors", mostAlive);
        output.fields().addProperty("clients", clients);
        return output.show(command(), "Replay of " + file.getFileName(), outcome);
    }

    private Outcome play(Replay replay) {
        Progress progress = new Progress(command().getErr(), "replay");
        boolean byProperty = output.report != null;
        if (dump == null) {
            return replay.play(null, byProperty, progress);
        }
        try (Writer out = OutputFile.open(dump)) {
            return replay.play(out, byProperty, progress);
        } catch (IOException e) {
            throw new BadInputException("write", dump, e);
        } catch (UncheckedIOException e) {
            throw new BadInputException("write", dump, Objects.requireNonNull(e.getCause()));
        }
    }
}
