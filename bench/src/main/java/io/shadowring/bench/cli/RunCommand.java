package io.shadowring.bench.cli;

import static io.shadowring.bench.cli.Limits.within;
import static io.shadowring.bench.report.Numbers.format;
import static java.util.Objects.requireNonNullElse;

import io.shadowring.bench.measure.Length;
import io.shadowring.bench.measure.Outcome;
import io.shadowring.bench.rig.Game;
import io.shadowring.bench.rig.Network;
import io.shadowring.bench.rig.Run;
import io.shadowring.bench.rig.ScriptGame;
import io.shadowring.bench.workload.Field;
import io.shadowring.bench.workload.Scenario;
import io.shadowring.bench.workload.Workload;
import io.shadowring.server.WorldConfig;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "run",
        sortOptions = false,
        description = "Runs a standard workload, measures it and checks every client.")
final class RunCommand extends Subcommand {
    private static final int MOST_ACTORS = 2_000_000;
    private static final int MOST_THREADS = 64;

    @Parameters(arity = "0..1", paramLabel = "WORKLOAD", description = "${COMPLETION-CANDIDATES}. Default: arena.")
    Workload workload = Workload.ARENA;

    @Option(names = "--actors", paramLabel = "N", description = "Actors, in place of the workload's number.")
    @Nullable
    Integer actors;

    @Option(names = "--clients", paramLabel = "N", description = "Clients, in place of the workload's number.")
    @Nullable
    Integer clients;

    @Option(names = "--ticks", paramLabel = "N", description = "Ticks to measure. Default: ${DEFAULT-VALUE}.")
    int ticks = 1_000;

    @Option(names = "--warm-up", paramLabel = "N", description = "Ticks to play first. Default: ${DEFAULT-VALUE}.")
    int warmUp = 1_000;

    @Option(names = "--threads", paramLabel = "N", description = "Threads that send. Default: ${DEFAULT-VALUE}.")
    int threads = 1;

    @Option(
            names = "--budget",
            paramLabel = "BYTES",
            description = "Bytes per client per tick, in place of the workload's.")
    @Nullable
    Integer budget;

    @Option(
            names = "--seed",
            paramLabel = "SEED",
            description = "Seed of the writes and faults. Default: ${DEFAULT-VALUE}.")
    long seed = Scenario.DEFAULT_SEED;

    @Option(
            names = "--all-replicas",
            description = "Give each client a replica, even where all are sent the same bytes.")
    boolean allReplicas;

    @Mixin
    Output output = new Output();

    @Override
    public Integer call() {
        Scenario scenario = scenario();
        Length length = new Length(
                within("--warm-up", warmUp, 0, Integer.MAX_VALUE), within("--ticks", ticks, 1, Integer.MAX_VALUE));
        within("--threads", threads, 1, MOST_THREADS);
        int replicas = allReplicas ? scenario.clients() : scenario.distinctClients();
        Limits.requireRoom(replicas, scenario.actorsInView(), Field.COUNT * Integer.BYTES);
        OutputFile.check(output.report);
        Integer bytesPerTick = budget;
        if (bytesPerTick != null) {
            within("--budget", bytesPerTick, WorldConfig.defaults().packetSize(), WorldConfig.UNLIMITED);
        }
        Supplier<Game> games =
                () -> bytesPerTick == null ? new ScriptGame(scenario) : new ScriptGame(scenario).budget(bytesPerTick);

        Outcome outcome = new Run(games, Network.of(scenario), replicas, threads, length)
                .play(output.report != null, new Progress(command().getErr(), workload.toString()));

        output.fact(
                "World",
                format(scenario.actors()) + " actors, " + format(scenario.clients()) + " clients, " + threads
                        + " sending thread(s)");
        output.fact("Ticks", format(ticks) + " measured, after " + format(warmUp) + " to warm up");
        if (replicas < scenario.clients()) {
            output.fact("Replicas", "one, and every other client's packets checked to be the same as its");
        }
        output.fields().addProperty("replicas", replicas);
        output.fields().addProperty("workload", workload.toString());
        output.fields().addProperty("actors", scenario.actors());
        output.fields().addProperty("clients", scenario.clients());
        output.fields().addProperty("threads", threads);
        int status = output.show(command(), "Workload " + workload, outcome);
        if (outcome.deferred() > 0 && !workload.mayDefer()) {
            note("failed: " + outcome.deferred() + " changes were put off to a later tick; raise --budget");
            return Main.FAILED;
        }
        return status;
    }

    private Scenario scenario() {
        Scenario standard = workload.standard();
        Scenario scenario = new Scenario(
                workload,
                within("--actors", requireNonNullElse(actors, standard.actors()), 1, MOST_ACTORS),
                within("--clients", requireNonNullElse(clients, standard.clients()), 1, Limits.MOST_CLIENTS),
                seed);
        return scenario;
    }
}
