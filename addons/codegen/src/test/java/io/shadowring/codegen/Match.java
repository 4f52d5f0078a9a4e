package io.shadowring.codegen;

import static org.assertj.core.api.Assertions.assertThat;

import io.shadowring.layout.Schema;
import io.shadowring.replica.Replica;
import io.shadowring.server.Connection;
import io.shadowring.server.World;
import io.shadowring.testing.DesyncChecker;
import io.shadowring.testing.Faults;
import io.shadowring.testing.Link;
import java.util.List;

/** A world of the {@link Game} with one client that stands at the origin. */
final class Match implements AutoCloseable {
    static final Schema SCHEMA =
            Schema.of(List.of(PlayerLayout.LAYOUT, CrateLayout.LAYOUT), List.of(LootLayout.EVENT, MoveLayout.EVENT));

    final World world = new World(SCHEMA);
    final Replica replica = new Replica(SCHEMA);
    final Connection connection = world.connect(SCHEMA);
    final Link link = new Link(connection, replica, new Faults(0.3, 0.1, 3, 2), 1);
    final PlayerWriter player = new PlayerWriter(world);
    final PlayerReader seen = new PlayerReader(replica);

    Match() {
        world.setViewpoint(connection, 0, 0);
        seen.wrap(player.spawn().actor());
    }

    void step() {
        world.commit();
        link.step();
    }

    void settle() {
        for (int tick = 0; tick < 10 || (tick < 1000 && !link.isSettled()); tick++) {
            step();
        }
        assertThat(DesyncChecker.compare(world, connection, replica)).isEmpty();
    }

    @Override
    public void close() {
        replica.close();
        world.close();
    }
}
