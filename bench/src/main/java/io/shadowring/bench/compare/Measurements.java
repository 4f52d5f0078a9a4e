package io.shadowring.bench.compare;

import io.shadowring.bench.measure.Length;
import io.shadowring.bench.measure.Outcome;
import io.shadowring.bench.measure.Score;
import io.shadowring.bench.peer.Colyseus;
import io.shadowring.bench.peer.Peer;
import io.shadowring.bench.peer.Peers;
import io.shadowring.bench.peer.SbeForks;
import io.shadowring.bench.replay.Replay;
import io.shadowring.bench.replay.Tiling;
import io.shadowring.bench.replay.TraceLayout;
import io.shadowring.bench.rig.Network;
import io.shadowring.bench.rig.Run;
import io.shadowring.bench.rig.ScriptGame;
import io.shadowring.bench.trace.Trace;
import io.shadowring.bench.workload.Scenario;
import io.shadowring.bench.workload.Workload;
import io.shadowring.server.WorldConfig;
import io.shadowring.testing.Faults;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Consumer;

/** Everything that a comparison measures, one contender after another. */
public final class Measurements {
    static final String ENGINE = "Shadowring";
    static final String COLYSEUS = "Colyseus";
    static final String SBE = "SBE by hand";
    static final String ZAY_ES = "Zay-ES-Net";
    static final List<Workload> SHARED_WORKLOADS = List.of(Workload.ARENA, Workload.INTEREST);

    /** Each contender gets fewer ticks the slower its own are, or its replicas'. */
    static final Length LONG = new Length(2_000, 2_000);

    static final Length MEDIUM = new Length(300, 300);
    static final Length SHORT = new Length(30, 50);

    static final int SBE_FORKS = 5;

    private static final int GROWTH = 10;

    final Map<Workload, Outcome> engine = new EnumMap<>(Workload.class);
    final Map<Workload, Map<String, Score>> scores = new EnumMap<>(Workload.class);

    /** Runs of {@code arena} with ten times as many of something, by what that is. */
    final Map<String, Outcome> grown = new LinkedHashMap<>();

    /** Bytes per tick by lag, for the recordings that were found. */
    final Map<Recording, Map<Integer, Double>> bandwidth = new LinkedHashMap<>();

    final String nodeVersion;
    private final List<String> failures = new ArrayList<>();
    private final Consumer<String> progress;

    /** Measures all of it, which takes minutes. */
    public Measurements(Colyseus colyseus, Path traces, Consumer<String> progress) {
        this.progress = progress;
        nodeVersion = colyseus.nodeVersion();
        for (Workload workload : Workload.values()) {
            Scenario scenario = workload.standard();
            Length length = scenario.distinctClients() == 1 ? LONG : MEDIUM;
            engine.put(workload, run(workload.toString(), scenario, scenario.distinctClients(), length));
            if (SHARED_WORKLOADS.contains(workload)) {
                scores.put(workload, contest(scenario, colyseus));
            }
        }
        Scenario arena = Workload.ARENA.standard();
        grown.put("actors", run("arena, 10x actors", arena.sized(GROWTH * arena.actors(), arena.clients()), 1, MEDIUM));
        grown.put(
                "connections",
                run("arena, 10x connections", arena.sized(arena.actors(), GROWTH * arena.clients()), 1, MEDIUM));
        for (Recording recording : Recording.ALL) {
            if (Files.exists(traces.resolve(recording.file()))) {
                bandwidth.put(recording, replay(recording, Trace.read(traces.resolve(recording.file()), "tick", "id")));
            } else {
                progress.accept("skipped " + traces.resolve(recording.file()) + ", which is absent");
            }
        }
    }

    /** The runs that had a client which was not exact, or that put a change off. */
    public List<String> failures() {
        return List.copyOf(failures);
    }

    Outcome engine(Workload workload) {
        return Objects.requireNonNull(engine.get(workload));
    }

    Map<String, Score> scores(Workload workload) {
        return Objects.requireNonNull(scores.get(workload));
    }

    Score score(Workload workload, String contender) {
        return Objects.requireNonNull(scores(workload).get(contender));
    }

    private Map<String, Score> contest(Scenario scenario, Colyseus colyseus) {
        String label = scenario.workload().toString();
        Scenario few = scenario.sized(scenario.actors(), Peer.DECODING_CLIENTS);
        Score server = engine(scenario.workload()).score();
        double decode =
                run(label + ", decoding", few, few.clients(), LONG).score().decodeMicros();
        Map<String, Score> all = new LinkedHashMap<>();
        all.put(ENGINE, new Score(server.tickMicros(), decode, server.bytesPerClientTick(), server.mismatches()));
        progress.accept(label + ", peers");
        all.put(SBE, SbeForks.best(scenario, LONG, SBE_FORKS));
        all.put(COLYSEUS, colyseus.measure(scenario, MEDIUM));
        all.put(ZAY_ES, Peers.zayEs(scenario, SHORT));
        all.forEach((name, score) ->
                failIf(!name.equals(ENGINE) && score.mismatches() > 0, name + " was not exact on " + label));
        return all;
    }

    private Outcome run(String label, Scenario scenario, int replicas, Length length) {
        progress.accept(label);
        boolean overBudget = scenario.actors() > scenario.workload().standard().actors();
        Outcome outcome = new Run(
                        () -> overBudget
                                ? new ScriptGame(scenario).budget(WorldConfig.UNLIMITED)
                                : new ScriptGame(scenario),
                        Network.of(scenario),
                        replicas,
                        1,
                        length)
                .play(false, done -> {});
        failIf(outcome.deferred() > 0 && !scenario.workload().mayDefer(), label + " put changes off");
        return checked(label, outcome);
    }

    private Map<Integer, Double> replay(Recording recording, Trace trace) {
        progress.accept(recording.name());
        Map<Integer, Double> bytes = new LinkedHashMap<>();
        for (int lag : Recording.LAGS) {
            Network network = Network.simulated(1, Faults.NONE.withRoundTrip(lag), Scenario.DEFAULT_SEED);
            Outcome outcome = new Replay(new Tiling(trace, 1), new TraceLayout(trace, recording.steps()), network)
                    .play(null, false, done -> {});
            bytes.put(lag, checked(recording.name(), outcome).score().bytesPerClientTick());
        }
        return bytes;
    }

    private Outcome checked(String label, Outcome outcome) {
        failIf(
                outcome.mismatches().count() > 0,
                label + " was not exact: " + outcome.mismatches().first());
        return outcome;
    }

    private void failIf(boolean failed, String description) {
        if (failed) {
            failures.add(description);
        }
    }
}
