package io.shadowring.bench.jmh;

import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Level;
import org.openjdk.jmh.annotations.Setup;

/** One replica applying an {@code arena} tick and writing its ack. */
public class DecodeBenchmark extends OneClientSuite {
    @Setup(Level.Invocation)
    public void serve() {
        rig.transport().acknowledge();
        commitTick();
        rig.send();
    }

    @Benchmark
    public void decode() {
        rig.transport().decode(0);
    }
}
