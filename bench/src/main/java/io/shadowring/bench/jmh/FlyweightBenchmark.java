package io.shadowring.bench.jmh;

import io.shadowring.bench.measure.Mismatches;
import io.shadowring.codegen.Actor;
import io.shadowring.codegen.Keyed;
import io.shadowring.codegen.MaxBytes;
import io.shadowring.codegen.MaxItems;
import io.shadowring.codegen.Quantised;
import io.shadowring.codegen.Struct;
import io.shadowring.codegen.Vec3;
import io.shadowring.layout.Schema;
import io.shadowring.replica.Replica;
import io.shadowring.server.World;
import io.shadowring.testing.DesyncChecker;
import io.shadowring.testing.Faults;
import io.shadowring.testing.Link;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;
import java.util.concurrent.TimeUnit;
import java.util.stream.IntStream;
import org.agrona.concurrent.UnsafeBuffer;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.OperationsPerInvocation;
import org.openjdk.jmh.annotations.OutputTimeUnit;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;

/** One access through a generated flyweight: writes on a world, reads on its replica. No commit is timed. */
@OutputTimeUnit(TimeUnit.NANOSECONDS)
public class FlyweightBenchmark extends Suite {
    private static final int ACTORS = 1_024;
    private static final int ROW_BYTES = 64;
    private static final int MOST_ELEMENTS = 10_000;

    @Actor
    interface Unit {
        float yaw();

        @Quantised(min = 0, max = 1_024, step = 0.01)
        float speed();

        Vec3 position();
    }

    @Struct
    interface Slot {
        int count();
    }

    @Actor
    interface Hoard {
        @MaxBytes(MOST_ELEMENTS)
        String text();

        @MaxItems(MOST_ELEMENTS)
        List<Integer> array();

        @MaxItems(MOST_ELEMENTS)
        Keyed<Slot> keyed();
    }

    private int value;

    /** Each scalar benchmark visits all these actors, and so points its flyweight once for each access. */
    @State(Scope.Thread)
    public static class Units {
        final World world = new World(Schema.of(UnitLayout.LAYOUT));
        final Replica replica = new Replica(world.schema());
        final UnitWriter writer = new UnitWriter(world);
        final UnitReader reader = new UnitReader(replica);
        final long[] actors = new long[ACTORS];
        final int[] slots = IntStream.range(0, ACTORS).toArray();
        final UnsafeBuffer rows = new UnsafeBuffer(ByteBuffer.allocateDirect(ACTORS * ROW_BYTES));
        final long[] dirty = new long[ACTORS / Long.SIZE];

        @Setup
        public void spawn() {
            Arrays.setAll(actors, i -> writer.spawn().yaw(i).actor());
            replicate(world, replica);
        }
    }

    /** One actor with long values, whose elements are visited in a random order. */
    @State(Scope.Thread)
    public static class Elements {
        @Param({"10", "10000"})
        public int elements;

        final World world = new World(Schema.of(HoardLayout.LAYOUT));
        final Replica replica = new Replica(world.schema());
        final HoardWriter writer = new HoardWriter(world).spawn();
        final HoardReader reader = new HoardReader(replica).wrap(writer.actor());
        final StringBuilder scratch = new StringBuilder(MOST_ELEMENTS);
        final long[] ids = new long[MOST_ELEMENTS];
        String text = "";
        private final SplittableRandom random = new SplittableRandom(1);

        @Setup
        public void fill() {
            text = "a".repeat(elements);
            writer.text(text).resizeArray(elements);
            for (int i = 0; i < elements; i++) {
                ids[i] = writer.addToKeyed();
            }
            replicate(world, replica);
        }

        int pick() {
            return random.nextInt(elements);
        }
    }

    /** The least that any engine must do, for {@link #setFloat} to be measured against. */
    @Benchmark
    @OperationsPerInvocation(ACTORS)
    public void agronaPutFloatAndDirtyBit(Units units) {
        float next = value++;
        for (int slot : units.slots) {
            units.rows.putFloat(slot * ROW_BYTES, next);
            units.dirty[slot >>> 6] |= 1L << slot;
        }
    }

    @Benchmark
    @OperationsPerInvocation(ACTORS)
    public void setFloat(Units units) {
        float next = value++;
        for (long actor : units.actors) {
            units.writer.wrap(actor).yaw(next);
        }
    }

    @Benchmark
    @OperationsPerInvocation(ACTORS)
    public void setQuantised(Units units) {
        float next = value++ & 1_023;
        for (long actor : units.actors) {
            units.writer.wrap(actor).speed(next);
        }
    }

    @Benchmark
    @OperationsPerInvocation(ACTORS)
    public void setVector(Units units) {
        float next = value++;
        for (long actor : units.actors) {
            units.writer.wrap(actor).position(next, next, next);
        }
    }

    @Benchmark
    @OperationsPerInvocation(ACTORS)
    public float getFloatOnServer(Units units) {
        return sumOfYaws(units.writer, units.actors);
    }

    @Benchmark
    @OperationsPerInvocation(ACTORS)
    public float getFloat(Units units) {
        return sumOfYaws(units.reader, units.actors);
    }

    @Benchmark
    public void setString(Elements of) {
        of.writer.text(of.text);
    }

    @Benchmark
    public StringBuilder getString(Elements of) {
        of.scratch.setLength(0);
        return of.reader.appendText(of.scratch);
    }

    @Benchmark
    public void setElement(Elements of) {
        of.writer.array(of.pick(), value++);
    }

    @Benchmark
    public int getElement(Elements of) {
        return of.reader.array(of.pick());
    }

    @Benchmark
    public void setKeyedItem(Elements of) {
        of.writer.keyed(of.ids[of.pick()]).count(value++);
    }

    @Benchmark
    public int getKeyedItem(Elements of) {
        return of.reader.keyed(of.ids[of.pick()]).count();
    }

    @Benchmark
    public void replaceKeyedItem(Elements of) {
        int index = of.pick();
        of.ids[index] = of.writer.removeFromKeyed(of.ids[index]).addToKeyed();
    }

    private static float sumOfYaws(UnitReader reader, long[] actors) {
        float sum = 0;
        for (long actor : actors) {
            sum += reader.wrap(actor).yaw();
        }
        return sum;
    }

    private static void replicate(World world, Replica replica) {
        Link link = new Link(world.connect(world.schema()), replica, Faults.NONE, 1);
        for (int tick = 0; tick < CHECKED_TICKS; tick++) {
            world.commit();
            link.step();
        }
        Mismatches mismatches = new Mismatches();
        DesyncChecker.compare(world, link.connection(), replica).forEach(desync -> mismatches.add(desync.toString()));
        ServerTicks.requireExact(mismatches);
    }
}
