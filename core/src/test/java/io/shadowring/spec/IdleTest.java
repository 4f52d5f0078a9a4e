package io.shadowring.spec;

import static io.shadowring.spec.Game.HEALTH;
import static io.shadowring.spec.Game.SCOUT;
import static io.shadowring.spec.Game.UNIT;
import static org.assertj.core.api.Assertions.assertThat;

import io.shadowring.server.ByteProfile;
import io.shadowring.server.SendResult;
import io.shadowring.server.Sender;
import org.junit.jupiter.api.Test;

/** Unchanged and unseen actors cost a connection nothing. */
class IdleTest extends Scenario {
    @Test
    void anUnchangedActorIsNeitherEncodedNorSent() {
        long[] units = spawn(UNIT, 1000);
        Client client = join();
        checkOnlyWhenSettled();
        Sender sender = world.newSender();
        ByteProfile profile = sender.startProfile();

        commit();
        assertThat(sender.send(client.connection, new Packets())).isEqualTo(SendResult.NOTHING_DUE);
        HEALTH.set(world, units[500], 1);
        commit();
        assertThat(sender.send(client.connection, new Packets())).isEqualTo(SendResult.SENT);

        assertThat(profile.records(UNIT)).isOne();
    }

    @Test
    void aReplicasMemoryFollowsWhatItSeesAndAConnectionKeepsNoTableOfActors() {
        Client inSmallWorld = oneOf(10);
        long replicaBytes = inSmallWorld.replica.offHeapBytes();
        long connectionBytes = inSmallWorld.connection.offHeapBytes();

        Client inLargeWorld = oneOf(50_000);

        assertThat(inLargeWorld.replica.offHeapBytes()).isEqualTo(replicaBytes);
        assertThat(inLargeWorld.connection.offHeapBytes() - connectionBytes)
                .as("under a byte an actor")
                .isLessThan(50_000);
    }

    private Client oneOf(int actors) {
        restart(config().maxActors(actors).historyDepth(2));
        checkOnlyWhenSettled();
        long[] scouts = spawn(SCOUT, actors);
        Client client = connect();
        world.setOwner(scouts[actors - 1], client.connection);
        settle();
        assertThat(client.replica.actorCount()).isOne();
        return client;
    }
}
