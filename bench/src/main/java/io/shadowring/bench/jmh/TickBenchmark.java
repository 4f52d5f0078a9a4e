package io.shadowring.bench.jmh;

import io.shadowring.bench.peer.Peer;
import io.shadowring.bench.peer.SbePeer;
import io.shadowring.bench.workload.Scenario;
import io.shadowring.bench.workload.Script;
import io.shadowring.bench.workload.Workload;
import java.util.Locale;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Level;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.TearDown;

/** The server's whole tick on each workload, beside hand-coded SBE on those that it can play. */
public class TickBenchmark extends Suite {
    @Benchmark
    public void shadowring(Engine engine) {
        engine.ticks.serve();
    }

    @Benchmark
    public void sbe(Sbe sbe) {
        sbe.peer.serve();
    }

    private static Scenario scenario(String workload) {
        return Workload.valueOf(workload.toUpperCase(Locale.ROOT)).standard();
    }

    /** The engine's side. */
    @State(Scope.Thread)
    @SuppressWarnings("NullAway.Init")
    public static class Engine extends ServerSuite {
        @Param({"arena", "interest", "lossy", "idle", "churn", "mmo"})
        public String workload;

        @Override
        ServerTicks open() {
            return ServerTicks.of(scenario(workload));
        }
    }

    /** The peer's side. */
    @State(Scope.Thread)
    @SuppressWarnings("NullAway.Init")
    public static class Sbe {
        @Param({"arena", "interest"})
        public String workload;

        Peer peer;
        private Script script;

        @Setup
        public void start() {
            script = new Script(scenario(workload));
            peer = new SbePeer(script);
            for (int tick = 0; tick < CHECKED_TICKS; tick++) {
                choose();
                peer.serve();
                decode();
            }
            if (peer.mismatches() > 0) {
                throw new IllegalStateException("SBE clients are not exact: mismatches=" + peer.mismatches());
            }
        }

        @Setup(Level.Invocation)
        public void choose() {
            script.advance();
        }

        @TearDown(Level.Invocation)
        public void decode() {
            for (int client = 0; client < peer.decodingClients(); client++) {
                peer.decode(client);
            }
        }
    }
}
