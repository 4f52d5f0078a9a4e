package io.shadowring.bench.jmh;

import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Level;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Setup;

/** One send to a connection that has missed some commits, and so needs the union of their changelists. */
public class MergeBenchmark extends OneClientSuite {
    /** The last is more than the default history holds. */
    @Param({"1", "8", "64", "100"})
    public int commits;

    @Setup(Level.Invocation)
    public void fallBehind() {
        rig.runClients();
        rig.transport().acknowledge();
        for (int i = 0; i < commits; i++) {
            commitTick();
        }
    }

    @Benchmark
    public void send() {
        rig.send();
    }
}
