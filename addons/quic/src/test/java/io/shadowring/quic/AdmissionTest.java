package io.shadowring.quic;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.shadowring.Counter;
import io.shadowring.layout.RepLayout;
import io.shadowring.layout.Schema;
import io.shadowring.layout.Types;
import io.shadowring.replica.ReplicaConfig;
import io.shadowring.server.Visibility;
import io.shadowring.server.World;
import io.shadowring.server.WorldConfig;
import io.shadowring.testing.Faults;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.UnaryOperator;
import org.junit.jupiter.api.Test;

class AdmissionTest {
    private final CountDownLatch answer = new CountDownLatch(1);
    private final AtomicInteger asked = new AtomicInteger();

    @Test
    void anAcceptedClientIsKnownByItsPlayerAndTheServerIsOnLoopback() throws IOException {
        try (Game game = new Game()) {
            game.spawn(50);
            game.assertBecomesExact(game.join("Zoë"));
            assertThat(game.joins.get(0).player()).isEqualTo("Zoë");
            assertThat(game.joins.get(0).connection().attachment()).isEqualTo("Zoë");
            assertThat(game.server.address().getAddress().isLoopbackAddress()).isTrue();
        }
    }

    @Test
    void aWrongTokenIsRefused() throws IOException {
        try (Game game = new Game()) {
            assertThatThrownBy(() -> game.join("wrong"))
                    .isInstanceOfSatisfying(
                            ConnectFailedException.class,
                            e -> assertThat(e.reason()).isEqualTo(Reason.BAD_TOKEN));
            assertThat(game.world.connectionCount()).isZero();
        }
    }

    @Test
    void nothingIsSentOrTakenUntilTheAuthenticatorAccepts() throws IOException {
        try (Game game = slowGame(builder -> builder)) {
            game.spawn(50);
            QuicClient client = game.start(Game.client("ada"));
            client.replica().sendEvent(World.NO_ACTOR, client.replica().startEvent(Game.ORDER));
            game.tickUntil(() -> asked.get() == 1);
            game.tick(30);
            assertThat(client.replica().counter(Counter.PACKETS_RECEIVED)).isZero();
            assertThat(game.world.connectionCount()).isZero();

            answer.countDown();
            game.tickUntil(() -> game.orders == 1);
            game.assertBecomesExact(client);
        }
    }

    @Test
    void whatTheListenerHidesIsNeverSent() throws IOException {
        try (Game game = new Game()) {
            long hidden = game.spawn(1)[0];
            game.clients.add(Game.client("ada").connect(game.address()));
            game.world.commit();
            game.server.poll();
            game.world.setVisibility(game.joins.get(0).connection(), hidden, Visibility.HIDDEN);
            game.server.flush();
            assertThat(game.joins.get(0).connection().counter(Counter.PACKETS_SENT))
                    .isZero();
            game.assertBecomesExact(game.clients.get(0));
        }
    }

    @Test
    void anAuthenticatorThatThrowsRefusesAndKeepsItsMessageToItself() throws IOException {
        Authenticator<String> broken = (token, from) -> {
            throw new IOException("the accounts database is down");
        };
        try (Game game = new Game(WorldConfig.builder(), Game.CERTIFICATE, broken, builder -> builder)) {
            assertThatThrownBy(() -> game.join("ada"))
                    .hasMessageStartingWith("SERVER_ERROR")
                    .hasMessageNotContaining("database");
        }
    }

    @Test
    void anotherSchemaIsRefusedByPropertyButOnlyAfterTheToken() throws IOException {
        RepLayout.Builder unit = RepLayout.builder("Unit");
        unit.add("health", Types.int16());
        for (int i = 0; i < 1000; i++) {
            unit.add(
                    "a property with a name long enough that the schema is past the stream's window " + i,
                    Types.bool());
        }
        Schema other = Schema.of(List.of(unit.build()), Game.SCHEMA.events());
        try (Game game = new Game()) {
            assertThatThrownBy(() -> game.join(QuicClient.builder(other, "ada").pin(Game.CERTIFICATE.pin())))
                    .hasMessageStartingWith("SCHEMA_MISMATCH")
                    .hasMessageContaining("health");
            assertThatThrownBy(
                            () -> game.join(QuicClient.builder(other, "wrong").pin(Game.CERTIFICATE.pin())))
                    .hasMessageStartingWith("BAD_TOKEN");
        }
    }

    @Test
    void aFullWorldRefusesUntilSomeoneLeaves() throws IOException {
        try (Game game = new Game(WorldConfig.builder().maxConnections(1))) {
            assertOneAtATime(game, "maxConnections=1");
        }
    }

    @Test
    void oneAddressHasOnlySoManyClients() throws IOException {
        try (Game game = new Game(builder -> builder.maxConnectionsPerAddress(1))) {
            assertOneAtATime(game, "maxConnectionsPerAddress=1");
        }
    }

    @Test
    void handshakesPastTheLimitWaitTheirTurn() throws IOException {
        try (Game game = slowGame(builder -> builder.maxHandshakes(1))) {
            game.start(Game.client("ada"));
            game.tickUntil(() -> asked.get() == 1);
            game.start(Game.client("bob"));
            game.tick(100);
            assertThat(asked).hasValue(1);
            answer.countDown();
            game.tickUntil(() -> game.joins.size() == 2);
        }
    }

    @Test
    void aSlowAuthenticatorMeetsTheHandshakeTimeout() throws IOException {
        try (Game game = slowGame(builder -> builder.handshakeTimeout(Duration.ofMillis(700)))) {
            assertThatThrownBy(() -> game.join("ada")).hasMessageStartingWith("HANDSHAKE_TIMEOUT");
        }
    }

    @Test
    void aServerThatNeverAnswersMeetsTheHandshakeTimeout() throws IOException {
        try (Game game = new Game()) {
            game.relay().setFaults(Faults.NONE.withLoss(1));
            assertThatThrownBy(() -> game.join(Game.client("ada").handshakeTimeout(Duration.ofMillis(200))))
                    .hasMessageStartingWith("HANDSHAKE_TIMEOUT");
        }
    }

    @Test
    void theLargestPacketSizeWorksAndOneMoreIsRefusedAtOnce() throws IOException {
        try (Game game = new Game(WorldConfig.builder().packetSize(1408))) {
            game.spawn(3000);
            game.assertBecomesExact(game.join(
                    Game.client("ada").replicaConfig(ReplicaConfig.defaults().withPacketSize(1408))));
        }
        try (World world =
                new World(Game.SCHEMA, WorldConfig.builder().packetSize(1409).build())) {
            assertThatThrownBy(() -> QuicServer.builder(world, Game.CERTIFICATE, Game.NAMES))
                    .hasMessageContaining("WorldConfig.packetSize: packetSize=1409 limit=1408");
        }
        assertThatThrownBy(() -> Game.client("ada")
                        .replicaConfig(ReplicaConfig.defaults().withPacketSize(1409)))
                .hasMessageContaining("ReplicaConfig.packetSize");
    }

    @Test
    void theLongestTokenWorksAndOneMoreIsRefusedAtOnce() throws IOException {
        try (Game game = new Game()) {
            game.join("x".repeat(8192));
            assertThat(game.joins.get(0).player()).hasSize(8192);
        }
        assertThatThrownBy(() -> Game.client("x".repeat(8193))).hasMessageContaining("limit=8192");
    }

    @Test
    void aPortInUseIsNamed() throws IOException {
        try (Game game = new Game()) {
            int port = game.server.address().getPort();
            assertThatThrownBy(() -> QuicServer.builder(game.world, Game.CERTIFICATE, Game.NAMES)
                            .port(port)
                            .start())
                    .isInstanceOf(IOException.class)
                    .hasMessageContaining(":" + port);
        }
    }

    private static void assertOneAtATime(Game game, String limit) throws IOException {
        QuicClient first = game.join("ada");
        assertThatThrownBy(() -> game.join("bob"))
                .hasMessageStartingWith("SERVER_FULL")
                .hasMessageContaining(limit);
        game.clients.remove(first);
        first.close();
        game.tickUntil(() -> game.leaves.size() == 1);
        assertThat(game.join("bob").isConnected()).isTrue();
    }

    private Game slowGame(UnaryOperator<QuicServer.Builder<String>> settings) throws IOException {
        Authenticator<String> slow = (token, from) -> {
            asked.incrementAndGet();
            answer.await();
            return Optional.of(token);
        };
        return new Game(WorldConfig.builder(), Game.CERTIFICATE, slow, settings);
    }
}
