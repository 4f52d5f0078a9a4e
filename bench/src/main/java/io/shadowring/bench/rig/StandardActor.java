package io.shadowring.bench.rig;

import static io.shadowring.layout.ActorReader.NO_ITEM;

import io.shadowring.bench.workload.ActorTable;
import io.shadowring.bench.workload.Field;
import io.shadowring.layout.ActorReader;
import io.shadowring.layout.ActorWriter;
import io.shadowring.layout.Cmd;
import io.shadowring.layout.FloatProperty;
import io.shadowring.layout.IntProperty;
import io.shadowring.layout.Kind;
import io.shadowring.layout.Relevance;
import io.shadowring.layout.RepLayout;
import io.shadowring.layout.Types;
import io.shadowring.layout.ValueType;
import io.shadowring.layout.Vec3Property;
import java.util.stream.Stream;

/** The layout of the workloads' actor, with its leaves in the order of {@link Field}. Immutable. */
public final class StandardActor {
    private static final float RANGE = 20_000;
    private static final double STEP = 0.01;

    public final RepLayout layout;
    public final Vec3Property position;
    public final FloatProperty yaw;
    public final IntProperty health;
    private final Vec3Property velocity;
    private final FloatProperty pitch;
    private final IntProperty[] integers;

    /** The extra properties, which are never written, make rows of other shapes and sizes. */
    public StandardActor(Relevance relevance, int extraProperties) {
        this(relevance, extraProperties, Types.float32());
    }

    private StandardActor(Relevance relevance, int extraProperties, ValueType<FloatProperty, Float> real) {
        RepLayout.Builder builder = RepLayout.builder(extraProperties == 0 ? "Actor" : "Actor" + extraProperties)
                .relevance(relevance);
        position = builder.add("position", Types.vec3(real));
        velocity = builder.add("velocity", Types.vec3(real));
        yaw = builder.add("yaw", real);
        pitch = builder.add("pitch", real);
        integers = Stream.concat(
                        Stream.of("health", "armor", "ammo", "flags", "score", "ownerId")
                                .map(name -> builder.add(name, Types.int32())),
                        Stream.of("state", "team").map(name -> builder.add(name, Types.int8())))
                .toArray(IntProperty[]::new);
        health = integers[0];
        for (int i = 0; i < extraProperties; i++) {
            builder.add("extra" + i, Types.int32());
        }
        if (relevance == Relevance.NEARBY) {
            builder.position(position.x(), position.y());
        }
        layout = builder.build();
    }

    /** The same actor with its floats quantised, and so sent as differences. */
    public static StandardActor quantised(Relevance relevance) {
        return new StandardActor(relevance, 0, Types.quantisedFloat(-RANGE, RANGE, STEP));
    }

    /** Writes all sixteen properties from a row of a table. */
    public void write(ActorWriter world, long actor, ActorTable table, int row) {
        position.set(world, actor, table.real(row, Field.X), table.real(row, Field.Y), table.real(row, Field.Z));
        velocity.set(world, actor, table.real(row, Field.VX), table.real(row, Field.VY), table.real(row, Field.VZ));
        yaw.set(world, actor, table.real(row, Field.YAW));
        pitch.set(world, actor, table.real(row, Field.PITCH));
        for (int i = 0; i < integers.length; i++) {
            integers[i].set(world, actor, table.bits(row, Field.ALL.get(Field.HEALTH.index() + i)));
        }
    }

    /** Whether an actor holds a row of a table, exactly or to the nearest step. */
    public boolean matches(ActorReader reader, long actor, ActorTable table, int row) {
        for (int i = 0; i < Field.COUNT; i++) {
            Cmd cmd = layout.cmds().get(i);
            long bits = reader.bits(cmd, actor, NO_ITEM);
            if (cmd.kind() == Kind.QUANTISED
                    ? Math.abs(cmd.toDouble(bits) - table.real(row, Field.ALL.get(i))) > 0.501 * STEP
                    : bits != table.bits(row, Field.ALL.get(i))) {
                return false;
            }
        }
        return true;
    }
}
