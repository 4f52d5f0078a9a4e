package io.shadowring.bench.rig;

import static io.shadowring.layout.ActorReader.NO_ITEM;

import io.shadowring.bench.workload.ActorTable;
import io.shadowring.bench.workload.Field;
import io.shadowring.layout.ActorReader;
import io.shadowring.layout.ActorWriter;
import io.shadowring.layout.FloatProperty;
import io.shadowring.layout.IntProperty;
import io.shadowring.layout.Relevance;
import io.shadowring.layout.RepLayout;
import io.shadowring.layout.Types;
import io.shadowring.layout.Vec3Property;
import java.util.stream.Stream;

/** The layout of the workloads' actor, with its leaves in the order of {@link Field}. Immutable. */
public final class StandardActor {
    public final RepLayout layout;
    public final Vec3Property position;
    public final FloatProperty yaw;
    public final IntProperty health;
    private final Vec3Property velocity;
    private final FloatProperty pitch;
    private final IntProperty[] integers;

    /** The extra properties, which are never written, make rows of other shapes and sizes. */
    public StandardActor(Relevance relevance, int extraProperties) {
        RepLayout.Builder builder = RepLayout.builder(extraProperties == 0 ? "Actor" : "Actor" + extraProperties)
                .relevance(relevance);
        position = builder.add("position", Types.vec3(Types.float32()));
        velocity = builder.add("velocity", Types.vec3(Types.float32()));
        yaw = builder.add("yaw", Types.float32());
        pitch = builder.add("pitch", Types.float32());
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

    /** Whether an actor holds exactly a row of a table. */
    public boolean matches(ActorReader reader, long actor, ActorTable table, int row) {
        for (int i = 0; i < Field.COUNT; i++) {
            if (reader.bits(layout.cmds().get(i), actor, NO_ITEM) != table.bits(row, Field.ALL.get(i))) {
                return false;
            }
        }
        return true;
    }
}
