package io.shadowring.bench.jmh;

import io.shadowring.bench.rig.Game;
import io.shadowring.bench.rig.Network;
import io.shadowring.bench.rig.ScriptGame;
import io.shadowring.bench.rig.StandardActor;
import io.shadowring.bench.rig.Transport;
import io.shadowring.bench.workload.Field;
import io.shadowring.bench.workload.Scenario;
import io.shadowring.bench.workload.Workload;
import io.shadowring.layout.Relevance;
import io.shadowring.server.WorldConfig;
import java.util.List;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Param;

/** The server's whole tick on variations of {@code arena} and {@code mmo}, to find a case that costs out of proportion. */
@SuppressWarnings("NullAway.Init")
public class WidthBenchmark extends ServerSuite {
    private static final Scenario ARENA = Workload.ARENA.standard();
    private static final Scenario SMALL_MMO = Workload.MMO.standard().sized(10_000, 100);
    private static final int TELEPORTS_PER_TICK = 10;

    @Param({
        "arena",
        "tiny",
        "everyProperty",
        "wideActors",
        "twentyLayouts",
        "quantised",
        "quantisedLossy",
        "oneJoiner",
        "hundredJoiners",
        "walking",
        "teleporting",
        "tenfoldActors",
        "tenfoldClients"
    })
    public String variation;

    @Override
    ServerTicks open() {
        return switch (variation) {
            case "arena" -> ServerTicks.of(ARENA);
            case "tiny" -> ServerTicks.of(ARENA.sized(10, 1));
            case "everyProperty" -> inArena(DenseGame::new);
            case "wideActors" -> inArena(() -> withExtras(IntStream.of(200 - Field.COUNT)));
            case "twentyLayouts" -> inArena(() -> withExtras(IntStream.range(0, 20)));
            case "quantised" -> quantised(ARENA);
            case "quantisedLossy" -> quantised(Workload.LOSSY.standard());
            case "oneJoiner" -> new ServerTicks(() -> new Joiners(1), Network.of(ARENA), ARENA.clients());
            case "hundredJoiners" -> inArena(() -> new Joiners(ARENA.clients()));
            case "walking" -> ServerTicks.of(SMALL_MMO);
            case "teleporting" -> new ServerTicks(Teleports::new, Network.of(SMALL_MMO), SMALL_MMO.clients());
            case "tenfoldActors" ->
                inArena(() -> new ScriptGame(ARENA.sized(10 * ARENA.actors(), ARENA.clients()))
                        .budget(WorldConfig.UNLIMITED));
            case "tenfoldClients" -> ServerTicks.of(ARENA.sized(ARENA.actors(), 10 * ARENA.clients()));
            default -> throw new IllegalArgumentException("no such case: variation=" + variation);
        };
    }

    @Benchmark
    public void tick() {
        ticks.serve();
    }

    private static ScriptGame withExtras(IntStream counts) {
        return new ScriptGame(
                ARENA,
                counts.<Function<Relevance, StandardActor>>mapToObj(
                                extra -> relevance -> new StandardActor(relevance, extra))
                        .toList());
    }

    private static ServerTicks quantised(Scenario scenario) {
        return new ServerTicks(
                () -> new ScriptGame(scenario, List.of(StandardActor::quantised)),
                Network.of(scenario),
                scenario.distinctClients());
    }

    private static ServerTicks inArena(Supplier<Game> games) {
        return new ServerTicks(games, Network.of(ARENA), 1);
    }

    /** Clients that leave and come back again and again, so that every tick has joiners. */
    private static final class Joiners extends ScriptGame {
        /** A little less than catching up takes at the default pace. */
        private static final int TICKS_PER_JOIN = 33;

        private final int joiners;
        private long played;

        Joiners(int joiners) {
            super(ARENA);
            this.joiners = joiners;
        }

        @Override
        public void choose(Transport clients) {
            super.choose(clients);
            if (played++ % TICKS_PER_JOIN == 0) {
                for (int client = 0; client < Math.min(joiners, clients.clients()); client++) {
                    clients.rejoin(client);
                }
            }
        }
    }

    private static final class Teleports extends ScriptGame {
        private int next;

        Teleports() {
            super(SMALL_MMO);
        }

        @Override
        public void choose(Transport clients) {
            super.choose(clients);
            for (int i = 0; i < TELEPORTS_PER_TICK; i++) {
                viewpoints().teleport(next);
                next = (next + 1) % clients.clients();
            }
        }
    }
}
