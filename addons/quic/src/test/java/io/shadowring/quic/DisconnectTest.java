package io.shadowring.quic;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.shadowring.quic.testing.FaultyRelay;
import io.shadowring.replica.Changes;
import io.shadowring.replica.Replica;
import io.shadowring.replica.ReplicaListener;
import io.shadowring.server.World;
import io.shadowring.server.WorldConfig;
import io.shadowring.testing.Faults;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

class DisconnectTest {
    @Test
    void aKickReachesTheClientThoughItsFirstPacketsAreLost() throws IOException {
        try (Game game = new Game()) {
            FaultyRelay relay = game.relay();
            QuicClient client = game.join("ada");
            relay.setFaults(Faults.NONE.withLoss(1));
            game.joins.get(0).kick("no camping");
            game.tick(20);
            relay.setFaults(Faults.NONE);

            assertThat(game.disconnectOf(client)).isEqualTo(new Disconnect(Reason.KICKED, "no camping"));
            assertThat(game.leaves).containsExactly(client.disconnect());
            assertThat(client.poll()).isFalse();
        }
    }

    @Test
    void closingTheConnectionIsAKick() throws IOException {
        try (Game game = new Game()) {
            QuicClient client = game.join("ada");
            game.joins.get(0).connection().close();
            assertThat(game.disconnectOf(client).reason()).isEqualTo(Reason.KICKED);
        }
    }

    @Test
    void anOverflowOfEventsIsToldToTheClient() throws IOException {
        try (Game game = new Game(WorldConfig.builder().eventQueueSize(4))) {
            long unit = game.spawn(1)[0];
            QuicClient client = game.join("ada");
            game.assertBecomesExact(client);
            for (int i = 0; i < 10; i++) {
                game.world.events().sendToViewers(unit, game.world.events().start(Game.NEWS));
            }
            assertThat(game.disconnectOf(client).reason()).isEqualTo(Reason.EVENT_OVERFLOW);
        }
    }

    @Test
    void closingTheServerTellsItsClientsAndClosesTheirConnections() throws IOException {
        try (Game game = new Game()) {
            QuicClient client = game.join("ada");
            game.server.close();
            assertThat(client.disconnect().reason()).isEqualTo(Reason.SERVER_CLOSED);
            assertThat(game.joins.get(0).connection().isClosed()).isTrue();
            assertThatThrownBy(game.server::poll).hasMessage("the server is closed");
        }
    }

    @Test
    void aClientsLastEventComesBeforeItsLeave() throws IOException {
        try (Game game = new Game()) {
            QuicClient client = game.join("ada");
            game.assertBecomesExact(client);
            game.clients.remove(client);
            client.replica().sendEvent(World.NO_ACTOR, client.replica().startEvent(Game.ORDER));
            client.flush();
            client.close();
            game.tickUntil(() -> !game.leaves.isEmpty());
            assertThat(game.leaves.get(0).reason()).isEqualTo(Reason.CLIENT_LEFT);
            assertThat(game.orders).isEqualTo(1);
        }
    }

    @Test
    void aQuietClientStaysAndACrashedOneTimesOut() throws IOException {
        try (Game game = new Game(builder -> builder.idleTimeout(Duration.ofSeconds(1)))) {
            QuicClient quiet = game.join("ada");
            game.assertBecomesExact(quiet);
            game.join("bob").abandon();
            game.tickUntil(() -> !game.leaves.isEmpty());
            game.tick(100);
            assertThat(game.leaves).extracting(Disconnect::reason).containsExactly(Reason.IDLE_TIMEOUT);
            assertThat(quiet.isConnected()).isTrue();
        }
    }

    @Test
    void aClientCutOffTimesOutAndReconnectsToAFreshExactState() throws IOException {
        try (Game game = new Game(builder -> builder.idleTimeout(Duration.ofSeconds(1)))) {
            FaultyRelay relay = game.relay();
            long[] units = game.spawn(100);
            List<Replica> replicas = new ArrayList<>();
            QuicClient client = game.join(Game.client("ada").listener(replica -> {
                replicas.add(replica);
                return ReplicaListener.NONE;
            }));
            game.assertBecomesExact(client);

            relay.setFaults(Faults.NONE.withLoss(1));
            game.world.despawn(units[0]);
            Game.HEALTH.set(game.world, units[1], -5);
            assertThat(game.disconnectOf(client).reason()).isEqualTo(Reason.IDLE_TIMEOUT);
            assertThat(client.replica().actorCount()).isEqualTo(100);

            relay.setFaults(Faults.NONE);
            client.reconnect("ada again");
            game.tickUntil(() -> game.joins.size() == 2);
            game.assertBecomesExact(client);
            assertThat(game.joins.get(1).player()).isEqualTo("ada again");
            assertThat(replicas).hasSize(2).doesNotHaveDuplicates().endsWith(client.replica());
        }
    }

    @Test
    void aCallbackMayReconnect() throws IOException {
        try (Game game = new Game()) {
            game.spawn(3000);
            boolean[] done = {false};
            QuicClient client = game.join(Game.client("ada").listener(replica -> new ReplicaListener() {
                @Override
                public void onSpawn(long actor, Changes changes) {
                    if (!done[0]) {
                        done[0] = true;
                        game.clients.get(0).reconnect();
                    }
                }
            }));
            game.tickUntil(() -> game.joins.size() == 2);
            game.assertBecomesExact(client);
        }
    }
}
