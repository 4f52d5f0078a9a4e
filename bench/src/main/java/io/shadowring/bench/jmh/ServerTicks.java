package io.shadowring.bench.jmh;

import io.shadowring.bench.measure.Mismatches;
import io.shadowring.bench.rig.Game;
import io.shadowring.bench.rig.Network;
import io.shadowring.bench.rig.Rig;
import io.shadowring.bench.rig.ScriptGame;
import io.shadowring.bench.rig.Twins;
import io.shadowring.bench.workload.Scenario;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;

/** A server's ticks for JMH to time, with all else that they need done in between. */
final class ServerTicks {
    private static final long STINT_NANOS = TimeUnit.MILLISECONDS.toNanos(250);
    private static final int SHORTEST_STINT = 16;

    /** After the leader's stint, this many ticks go untimed while the server's data returns to the caches. */
    private static final int COLD_TICKS = 2;

    private final Twins twins;
    private final Rig server;
    private boolean served;

    ServerTicks(Supplier<? extends Game> games, Network network, int replicas) {
        twins = new Twins(games, network, replicas, 1);
        server = twins.follower();
        requireExact(twins.playAndCheck(Suite.CHECKED_TICKS));
    }

    static ServerTicks of(Scenario scenario) {
        return new ServerTicks(() -> new ScriptGame(scenario), Network.of(scenario), scenario.distinctClients());
    }

    void prepare() {
        if (served) {
            server.runClients();
        }
        if (!twins.isLeaderAhead()) {
            long start = System.nanoTime();
            for (int tick = 0; tick < SHORTEST_STINT || System.nanoTime() - start < STINT_NANOS; tick++) {
                twins.leader().tick();
            }
            for (int tick = 0; tick < COLD_TICKS; tick++) {
                server.choose();
                serve();
                server.runClients();
            }
        }
        server.choose();
    }

    /** The last tick's acks, then this tick's writes, commit and sends. */
    void serve() {
        server.transport().acknowledge();
        server.write();
        server.world().commit();
        server.send();
        served = true;
    }

    void finish() {
        if (twins.differences() > 0) {
            throw new IllegalStateException(
                    "the timed server sent other bytes than its twin: ticks=" + twins.differences());
        }
    }

    static void requireExact(Mismatches mismatches) {
        if (mismatches.count() > 0) {
            throw new IllegalStateException("clients are not exact: " + mismatches.first());
        }
    }
}
