package io.shadowring.bench.peer;

import com.jme3.network.serializing.Serializer;
import com.jme3.network.serializing.serializers.FieldSerializer;
import com.simsilica.es.ComponentFilter;
import com.simsilica.es.EntityComponent;
import io.shadowring.bench.workload.ActorTable;
import io.shadowring.bench.workload.Field;
import java.util.BitSet;

/**
 * The standard actor as Zay-ES components, grouped by what changes together so that no unchanged value is sent. The
 * serializer needs public classes with public empty constructors.
 */
public final class ZayComponents {
    private static boolean registered;

    private ZayComponents() {}

    static synchronized void register() {
        if (!registered) {
            Serializer.registerClass(Pose.class, new FieldSerializer());
            Serializer.registerClass(Health.class, new FieldSerializer());
            Serializer.registerClass(Rest.class, new FieldSerializer());
            registered = true;
        }
    }

    /** What a move changes. */
    public static final class Pose implements EntityComponent {
        private float x;
        private float y;
        private float z;
        private float yaw;

        public Pose() {}

        Pose(float x, float y, float z, float yaw) {
            this.x = x;
            this.y = y;
            this.z = z;
            this.yaw = yaw;
        }

        void copyTo(ActorTable table, int actor) {
            table.move(actor, x, y, z, yaw);
        }
    }

    /** What a hurt changes. */
    public static final class Health implements EntityComponent {
        int value;

        public Health() {}

        Health(int value) {
            this.value = value;
        }
    }

    /** What never changes, with the actor's number for views to filter on. */
    public static final class Rest implements EntityComponent {
        int actor;
        private int[] row = {};

        public Rest() {}

        Rest(ActorTable table, int actor) {
            this.actor = actor;
            row = Field.ALL.stream().mapToInt(field -> table.bits(actor, field)).toArray();
        }

        void copyTo(ActorTable table) {
            Field.ALL.forEach(field -> table.putBits(actor, field, row[field.index()]));
        }
    }

    /** A client's fixed view. Requests reach the server as objects, so this is never serialized. */
    record View(BitSet actors) implements ComponentFilter<Rest> {
        @Override
        public Class<Rest> getComponentType() {
            return Rest.class;
        }

        @Override
        public boolean evaluate(EntityComponent component) {
            return component instanceof Rest rest && actors.get(rest.actor);
        }
    }
}
