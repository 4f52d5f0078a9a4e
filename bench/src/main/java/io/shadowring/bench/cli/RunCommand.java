package io.shadowring.bench.cli;

import static io.shadowring.bench.cli.Limits.within;
import static io.shadowring.bench.report.Numbers.format;
import static java.util.Objects.requireNonNullElse;

import io.shadowring.bench.measure.Length;
import io.shadowring.bench.measure.Outcome;
import io.shadowring.bench.report.Numbers;
import io.shadowring.bench.rig.Endurance;
import io.shadowring.bench.rig.Game;
import io.shadowring.bench.rig.Network;
import io.shadowring.bench.rig.Run;
import io.shadowring.bench.rig.ScriptGame;
import io.shadowring.bench.workload.Field;
import io.shadowring.bench.workload.Scenario;
import io.shadowring.bench.workload.Workload;
import io.shadowring.server.WorldConfig;
import java.lang.management.ManagementFactory;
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
    /** One for each round trip that any workload has. */
    private static final int EPSILON_REPLICAS = 8;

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

    @Option(
            names = "--epsilon",
            description = "Play once with no garbage collector and a heap of 256 MiB, and report the memory in use. "
                    + "All but " + EPSILON_REPLICAS + " clients are stand-ins that only acknowledge.")
    boolean epsilon;

    @Mixin
    Output output = new Output();

    @Override
    public Integer call() {
        Scenario scenario = scenario();
        Length length = new Length(
                within("--warm-up", warmUp, 0, Integer.MAX_VALUE), within("--ticks", ticks, 1, Integer.MAX_VALUE));
        within("--threads", threads, 1, MOST_THREADS);
        int replicas = allReplicas
                ? scenario.clients()
                : epsilon ? Math.min(EPSILON_REPLICAS, scenario.clients()) : scenario.distinctClients();
        Limits.requireRoom(replicas, scenario.actorsInView(), Field.COUNT * Integer.BYTES);
        OutputFile.check(output.report);
        Integer bytesPerTick = budget;
        if (bytesPerTick != null) {
            within("--budget", bytesPerTick, WorldConfig.defaults().packetSize(), WorldConfig.UNLIMITED);
        }
        Supplier<Game> games =
                () -> bytesPerTick == null ? new ScriptGame(scenario) : new ScriptGame(scenario).budget(bytesPerTick);

        output.fact(
                "World",
                format(scenario.actors()) + " actors, " + format(scenario.clients()) + " clients, " + threads
                        + " sending thread(s)");
        output.fact("Ticks", format(ticks) + " measured, after " + format(warmUp) + " to warm up");
        if (replicas < scenario.clients()) {
            output.fact(
                    "Replicas",
                    epsilon
                            ? replicas + ", checked at the end; the other " + format(scenario.clients() - replicas)
                                    + " clients only acknowledge what arrives, and are not checked"
                            : "one, and every other client's packets checked to be the same as its");
        }
        Outcome outcome = epsilon
                ? endure(new Endurance(games.get(), Network.of(scenario), replicas, threads, length))
                : new Run(games, Network.of(scenario), replicas, threads, length)
                        .play(output.report != null, new Progress(command().getErr(), workload.toString()));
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

    private Outcome endure(Endurance endurance) {
        Endurance.Result result = endurance.play(output.report != null, Progress.withoutGarbage(workload.toString()));
        // The launcher chooses the collector, so say which one there really was.
        String collector = ManagementFactory.getGarbageCollectorMXBeans().get(0).getName();
        output.fact(
                "Collector",
                collector + ", " + Numbers.mebibytes(Runtime.getRuntime().maxMemory()));
        output.fields().addProperty("collector", collector);
        addUse("After warm-up", "warm", result.warm());
        addUse("At the end", "end", result.end());
        output.fact(
                "Between them",
                format((double) result.allocated()) + " bytes allocated by the game thread, harness included");
        output.fields().addProperty("allocated_bytes", result.allocated());
        return result.outcome();
    }

    private void addUse(String label, String suffix, Endurance.Use use) {
        output.fact(
                label,
                format((double) use.heap()) + " bytes of heap used, " + format((double) use.offHeap()) + " off-heap");
        output.fields().addProperty("heap_used_" + suffix, use.heap());
        output.fields().addProperty("offheap_" + suffix, use.offHeap());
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
