package io.shadowring.spec;

import static io.shadowring.layout.ActorReader.NO_ACTOR;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.shadowring.layout.RepLayout;
import io.shadowring.layout.Schema;
import io.shadowring.replica.Replica;
import io.shadowring.server.World;
import io.shadowring.testing.DesyncChecker;
import io.shadowring.testing.Faults;
import io.shadowring.testing.Link;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;

/** Finding actors without keeping their handles. */
class WalkingTest {
    private static final RepLayout TREE = RepLayout.builder("Tree").build();
    private static final RepLayout ROCK = RepLayout.builder("Rock").build();
    private static final Schema SCHEMA = Schema.of(TREE, ROCK);

    @Test
    void aReplicaIsWalkedWholeOrByLayout() {
        try (World world = new World(SCHEMA);
                Replica replica = new Replica(SCHEMA)) {
            Link link = new Link(world.connect(SCHEMA), replica, Faults.NONE.withLoss(0.5), 7);
            long oak = world.spawn(TREE);
            long rock = world.spawn(ROCK);
            long elm = world.spawn(TREE);
            world.commit();
            assertThatThrownBy(() -> DesyncChecker.assertExact(world, link)).hasMessageContaining("3 desyncs");
            for (int tick = 0; tick < 1000 && !link.isSettled(); tick++) {
                world.commit();
                link.step();
            }
            DesyncChecker.assertExact(world, link);

            assertThat(LongStream.iterate(replica.nextActor(NO_ACTOR), actor -> actor != NO_ACTOR, replica::nextActor))
                    .containsExactlyInAnyOrder(oak, rock, elm);
            assertThat(replica.nextActor(ROCK, NO_ACTOR)).isEqualTo(rock);
            assertThat(replica.nextActor(ROCK, rock)).isEqualTo(NO_ACTOR);
        }
    }

    @Test
    void anActorsGroupReadsBackAndDoesNotPassToItsSlotsNextTenant() {
        try (World world = new World(SCHEMA)) {
            long oak = world.spawn(TREE);
            world.setGroup(oak, 4);
            assertThat(world.groupOf(oak)).isEqualTo(4);

            world.despawn(oak);
            world.commit();
            assertThat(world.groupOf(world.spawn(TREE))).isEqualTo(World.NO_GROUP);
        }
    }
}
