package io.shadowring.bench.jmh;

import io.shadowring.bench.rig.Game;
import io.shadowring.bench.rig.Network;
import io.shadowring.bench.rig.Transport;
import io.shadowring.bench.workload.Scenario;
import io.shadowring.layout.CollectionProperty;
import io.shadowring.layout.IntProperty;
import io.shadowring.layout.RepLayout;
import io.shadowring.layout.Schema;
import io.shadowring.layout.StringProperty;
import io.shadowring.layout.Types;
import io.shadowring.server.World;
import io.shadowring.server.WorldConfig;
import io.shadowring.testing.Faults;
import java.util.Arrays;
import java.util.SplittableRandom;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Param;

/** The server's whole tick when one element of a long value changes, for one actor and one client. */
@SuppressWarnings("NullAway.Init")
public class CollectionBenchmark extends ServerSuite {
    /** A string has one character changed; {@code keyedReplace} removes an item and adds one. */
    @Param({"string", "array", "keyed", "keyedReplace"})
    public String type;

    @Param({"10", "10000"})
    public int elements;

    @Override
    ServerTicks open() {
        return new ServerTicks(
                () -> type.equals("string") ? new TextEdits(elements) : new ItemEdits(type, elements),
                Network.simulated(1, Faults.NONE, Scenario.DEFAULT_SEED),
                1);
    }

    @Benchmark
    public void tick() {
        ticks.serve();
    }

    /** A world of one actor, in which each tick picks an element and a new value for it. */
    private abstract static class Edits implements Game {
        final RepLayout.Builder builder = RepLayout.builder("Holder");
        final int size;
        long actor;
        int index;
        int value;
        private final SplittableRandom random = new SplittableRandom(Scenario.DEFAULT_SEED);

        Edits(int size) {
            this.size = size;
        }

        @Override
        public Schema schema() {
            return Schema.of(builder.build());
        }

        @Override
        public WorldConfig.Builder config() {
            return WorldConfig.builder();
        }

        @Override
        public void start(World world, Transport clients) {
            actor = world.spawn(world.schema().layouts().get(0));
        }

        @Override
        public void choose(Transport clients) {
            index = random.nextInt(size);
            value++;
        }
    }

    private static final class TextEdits extends Edits {
        private final StringProperty property;
        private final StringBuilder text;

        TextEdits(int size) {
            super(size);
            property = builder.add("text", Types.string(size));
            text = new StringBuilder("a".repeat(size));
        }

        @Override
        public void write(World world, Transport clients) {
            text.setCharAt(index, text.charAt(index) == 'a' ? 'b' : 'a');
            property.set(world, actor, text);
        }
    }

    private static final class ItemEdits extends Edits {
        private final CollectionProperty<IntProperty> property;
        private final boolean replacing;
        private final long[] items;

        ItemEdits(String type, int size) {
            super(size);
            property = type.equals("array")
                    ? builder.add("items", Types.array(Types.int32(), size))
                    : builder.add("items", Types.keyed(Types.int32(), size));
            replacing = type.equals("keyedReplace");
            items = new long[size];
        }

        @Override
        public void start(World world, Transport clients) {
            super.start(world, clients);
            Arrays.setAll(items, i -> property.add(world, actor));
        }

        @Override
        public void write(World world, Transport clients) {
            if (replacing) {
                property.remove(world, actor, items[index]);
                items[index] = property.add(world, actor);
            }
            property.item().set(world, actor, items[index], value);
        }
    }
}
