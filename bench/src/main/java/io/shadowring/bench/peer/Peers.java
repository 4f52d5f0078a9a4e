package io.shadowring.bench.peer;

import io.shadowring.bench.measure.Length;
import io.shadowring.bench.measure.Score;
import io.shadowring.bench.measure.Timings;
import io.shadowring.bench.workload.Scenario;
import io.shadowring.bench.workload.Script;
import java.util.function.Function;

/** Measures the peers that run on the JVM. They take scenarios without loss or churn. */
public final class Peers {
    private Peers() {}

    public static Score zayEs(Scenario scenario, Length length) {
        return measure(ZayPeer::new, scenario, length);
    }

    static Score measure(Function<Script, Peer> factory, Scenario scenario, Length length) {
        Script script = new Script(scenario);
        Peer peer = factory.apply(script);
        Timings ticks = new Timings();
        Timings decodes = new Timings();
        long bytes = 0;
        for (int tick = -length.warmUp(); tick < length.ticks(); tick++) {
            script.advance();
            long start = System.nanoTime();
            peer.serve();
            if (tick >= 0) {
                ticks.record(System.nanoTime() - start);
                bytes += peer.bytesSent();
            }
            for (int client = 0; client < peer.decodingClients(); client++) {
                start = System.nanoTime();
                peer.decode(client);
                if (tick >= 0) {
                    decodes.record(System.nanoTime() - start);
                }
            }
        }
        double bytesPerClientTick = (double) bytes / length.ticks() / scenario.clients();
        return new Score(ticks.medianMicros(), decodes.medianMicros(), bytesPerClientTick, peer.mismatches());
    }
}
