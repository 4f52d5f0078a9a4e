package io.shadowring.robustness.rig;

import io.shadowring.layout.Cmd;
import io.shadowring.layout.RepLayout;
import io.shadowring.layout.Schema;
import io.shadowring.layout.SchemaException;
import io.shadowring.replica.Replica;
import io.shadowring.replica.ReplicaConfig;
import io.shadowring.replica.ReplicaListener;
import io.shadowring.server.Connection;
import io.shadowring.server.World;
import io.shadowring.server.WorldConfig;
import io.shadowring.testing.DesyncChecker;
import io.shadowring.testing.Faults;
import io.shadowring.testing.Link;
import java.util.Arrays;
import java.util.List;

/**
 * Gives {@link Schema#fromBytes} any bytes. It may throw only {@link SchemaException}. A schema that it accepts must give
 * the same bytes back, be comparable with a server's, and carry an actor of each layout to a replica.
 */
public final class SchemaBytes implements Target {
    /** Any event fits in such a packet. */
    private static final int PACKET_BYTES = 8192;

    private static final int MOST_LAYOUTS_PLAYED = 4;
    private static final WorldConfig CONFIG = WorldConfig.builder()
            .maxActors(MOST_LAYOUTS_PLAYED)
            .maxConnections(1)
            .maxLingeringActors(4)
            .eventQueueSize(4)
            .packetSize(PACKET_BYTES)
            .bytesPerTick(WorldConfig.UNLIMITED)
            .build();

    @Override
    public List<byte[]> seeds() {
        return List.of(
                Schema.of(Game.HERO).toBytes(),
                Schema.of(List.of(Game.CRATE), List.of(Game.NOTICE, Game.AIM)).toBytes(),
                Schema.of(Game.BANNER).toBytes());
    }

    @Override
    public boolean check(byte[] input) {
        Schema schema;
        try {
            schema = Schema.fromBytes(input);
        } catch (SchemaException refusal) {
            return false;
        }
        Game.require(Arrays.equals(schema.toBytes(), input), "an accepted schema has other bytes");
        try {
            Game.SCHEMA.requireSame(schema);
            Game.require(Arrays.equals(Game.SCHEMA.toBytes(), input), "another schema passed for the server's");
        } catch (SchemaException difference) {
            Game.require(!Arrays.equals(Game.SCHEMA.toBytes(), input), "the server's own schema was refused");
        }
        play(schema);
        return true;
    }

    private static void play(Schema schema) {
        try (World world = new World(schema, CONFIG);
                Replica replica = new Replica(
                        schema, ReplicaListener.NONE, ReplicaConfig.defaults().withPacketSize(PACKET_BYTES))) {
            Connection connection = world.connect(schema);
            schema.layouts().stream().limit(MOST_LAYOUTS_PLAYED).forEach(layout -> spawn(world, connection, layout));
            Link link = new Link(connection, replica, Faults.NONE, 0);
            for (int tick = 0; !link.isSettled(); tick++) {
                Game.require(tick < 100, "a replica of an accepted schema never settled");
                world.commit();
                link.step();
            }
            Game.require(
                    DesyncChecker.compare(world, connection, replica).isEmpty(),
                    "a replica of an accepted schema is not exact");
        }
    }

    private static void spawn(World world, Connection owner, RepLayout layout) {
        long actor = world.spawn(layout);
        world.setOwner(actor, owner);
        for (Cmd cmd : layout.cmds()) {
            if (cmd.kind().isCollection()) {
                world.addItem(cmd, actor);
            } else if (cmd.kind().isScalar()) {
                world.putBits(cmd, actor, cmd.collection() == null ? World.NO_ITEM : 0, cmd.max());
            }
        }
    }
}
