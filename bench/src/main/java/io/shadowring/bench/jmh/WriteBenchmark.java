package io.shadowring.bench.jmh;

import io.shadowring.bench.rig.StandardActor;
import io.shadowring.layout.Relevance;
import io.shadowring.layout.Schema;
import io.shadowring.server.World;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.concurrent.TimeUnit;
import java.util.stream.IntStream;
import org.agrona.concurrent.UnsafeBuffer;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.OperationsPerInvocation;
import org.openjdk.jmh.annotations.OutputTimeUnit;
import org.openjdk.jmh.annotations.Setup;

/** One setter, beside the least that any engine must do: a store and a dirty bit. */
@OutputTimeUnit(TimeUnit.NANOSECONDS)
@OperationsPerInvocation(WriteBenchmark.ACTORS)
public class WriteBenchmark extends Suite {
    static final int ACTORS = 1_024;
    private static final int ROW_BYTES = 64;

    private final StandardActor kind = new StandardActor(Relevance.ALWAYS, 0);
    private final World world = new World(Schema.of(kind.layout));
    private final long[] actors = new long[ACTORS];
    private final int[] slots = IntStream.range(0, ACTORS).toArray();
    private final UnsafeBuffer rows = new UnsafeBuffer(ByteBuffer.allocateDirect(ACTORS * ROW_BYTES));
    private final long[] dirty = new long[ACTORS / Long.SIZE];
    private int value;

    @Setup
    public void spawn() {
        Arrays.setAll(actors, i -> world.spawn(kind.layout));
        world.commit();
    }

    @Benchmark
    public void agronaPutFloatAndDirtyBit() {
        float next = value++;
        for (int slot : slots) {
            rows.putFloat(slot * ROW_BYTES, next);
            dirty[slot >>> 6] |= 1L << slot;
        }
    }

    @Benchmark
    public void setFloat() {
        float next = value++;
        for (long actor : actors) {
            kind.yaw.set(world, actor, next);
        }
    }

    @Benchmark
    public void setInt() {
        int next = value++;
        for (long actor : actors) {
            kind.health.set(world, actor, next);
        }
    }

    @Benchmark
    public void setVector() {
        float next = value++;
        for (long actor : actors) {
            kind.position.set(world, actor, next, next, next);
        }
    }
}
