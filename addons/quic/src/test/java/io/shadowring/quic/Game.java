package io.shadowring.quic;

import static org.assertj.core.api.Assertions.assertThat;

import io.shadowring.layout.EventType;
import io.shadowring.layout.EventType.Delivery;
import io.shadowring.layout.EventType.Direction;
import io.shadowring.layout.IntProperty;
import io.shadowring.layout.RepLayout;
import io.shadowring.layout.Schema;
import io.shadowring.layout.Types;
import io.shadowring.quic.testing.FaultyRelay;
import io.shadowring.server.World;
import io.shadowring.server.WorldConfig;
import io.shadowring.testing.DesyncChecker;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.locks.LockSupport;
import java.util.function.BooleanSupplier;
import java.util.function.UnaryOperator;
import org.agrona.CloseHelper;

/** A server on loopback and its clients, ticked by the test's thread. Every token but "wrong" is a player's name. */
final class Game implements AutoCloseable, SessionListener<String> {
    static final ServerCertificate CERTIFICATE = ServerCertificate.forDevelopment();
    static final Authenticator<String> NAMES =
            (token, from) -> Optional.of(token).filter(t -> !t.equals("wrong"));
    static final Duration TICK = Duration.ofMillis(2);

    private static final RepLayout.Builder FIELDS = RepLayout.builder("Unit");
    static final IntProperty HEALTH = FIELDS.add("health", Types.int32());
    static final RepLayout UNIT = FIELDS.build();
    static final EventType NEWS = event("News", Direction.TO_CLIENT);
    static final EventType ORDER = event("Order", Direction.TO_SERVER);
    static final Schema SCHEMA = Schema.of(List.of(UNIT), List.of(NEWS, ORDER));

    final World world;
    final QuicServer<String> server;
    final List<Session<String>> joins = new ArrayList<>();
    final List<Disconnect> leaves = new ArrayList<>();
    final List<QuicClient> clients = new ArrayList<>();
    int orders;
    private FaultyRelay relay;

    Game() throws IOException {
        this(WorldConfig.builder());
    }

    Game(WorldConfig.Builder config) throws IOException {
        this(config, CERTIFICATE, NAMES, builder -> builder);
    }

    Game(UnaryOperator<QuicServer.Builder<String>> settings) throws IOException {
        this(WorldConfig.builder(), CERTIFICATE, NAMES, settings);
    }

    Game(
            WorldConfig.Builder config,
            ServerCertificate certificate,
            Authenticator<String> authenticator,
            UnaryOperator<QuicServer.Builder<String>> settings)
            throws IOException {
        world = new World(SCHEMA, config.build());
        server = settings.apply(
                        QuicServer.builder(world, certificate, authenticator).listener(this))
                .start();
    }

    static QuicClient.Builder client(String token) {
        return QuicClient.builder(SCHEMA, token).pin(CERTIFICATE.pin());
    }

    /** Puts a relay between the server and the clients that connect from now on. */
    FaultyRelay relay() throws IOException {
        relay = new FaultyRelay(server.address(), TICK, 1);
        return relay;
    }

    InetSocketAddress address() {
        return relay == null ? server.address() : relay.address();
    }

    QuicClient join(String token) throws IOException {
        return join(client(token));
    }

    QuicClient join(QuicClient.Builder builder) throws IOException {
        QuicClient client = builder.connect(address());
        clients.add(client);
        server.poll();
        return client;
    }

    /** Starts a client without waiting for it. */
    QuicClient start(QuicClient.Builder builder) throws IOException {
        QuicClient client = builder.start(address());
        clients.add(client);
        return client;
    }

    long[] spawn(int count) {
        long[] units = new long[count];
        for (int i = 0; i < count; i++) {
            units[i] = world.spawn(UNIT);
            HEALTH.set(world, units[i], i + 1);
        }
        return units;
    }

    void tick() {
        server.poll();
        orders += world.events().poll((from, actor, event) -> {});
        world.commit();
        server.flush();
        LockSupport.parkNanos(TICK.toNanos());
        for (int i = 0; i < clients.size(); i++) {
            clients.get(i).poll();
            clients.get(i).flush();
        }
    }

    void tick(int ticks) {
        for (int i = 0; i < ticks; i++) {
            tick();
        }
    }

    void tickUntil(BooleanSupplier done) {
        int ticks = 0;
        do {
            assertThat(ticks++).as("ticks waited").isLessThan(10_000);
            tick();
        } while (!done.getAsBoolean());
    }

    Disconnect disconnectOf(QuicClient client) {
        tickUntil(() -> client.disconnect() != null);
        return client.disconnect();
    }

    /** Settles the client that joined last. */
    void assertBecomesExact(QuicClient client) {
        var connection = joins.get(joins.size() - 1).connection();
        tickUntil(connection::isSettled);
        assertThat(DesyncChecker.compare(world, connection, client.replica())).isEmpty();
    }

    @Override
    public void onJoin(Session<String> session) {
        joins.add(session);
    }

    @Override
    public void onLeave(Session<String> session, Disconnect why) {
        leaves.add(why);
    }

    @Override
    public void close() {
        CloseHelper.closeAll(clients);
        CloseHelper.closeAll(server, relay, world);
    }

    private static EventType event(String name, Direction direction) {
        RepLayout.Builder fields = RepLayout.builder(name);
        fields.add("number", Types.int32());
        return new EventType(fields.build(), direction, Delivery.RELIABLE);
    }
}
