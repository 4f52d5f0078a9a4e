package io.shadowring.bench.quic;

import io.shadowring.bench.BadInputException;
import io.shadowring.bench.rig.Network;
import io.shadowring.bench.rig.Transport;
import io.shadowring.quic.Disconnect;
import io.shadowring.quic.QuicClient;
import io.shadowring.quic.QuicServer;
import io.shadowring.quic.Reason;
import io.shadowring.quic.ServerCertificate;
import io.shadowring.quic.Session;
import io.shadowring.quic.SessionListener;
import io.shadowring.quic.testing.FaultyRelay;
import io.shadowring.replica.Replica;
import io.shadowring.replica.ReplicaListener;
import io.shadowring.server.Connection;
import io.shadowring.server.Sender;
import io.shadowring.server.World;
import io.shadowring.testing.Faults;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetSocketAddress;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Function;
import org.agrona.CloseHelper;

/**
 * A QUIC server and its clients on loopback, each with a socket of its own. A client whose link has faults goes through
 * a relay, which starts to misbehave once all have joined. A rig drives both sides from one thread; a trial gives the
 * server and the clients a thread each.
 */
public final class QuicTransport implements Transport {
    /** Each client takes a socket or two and over a mebibyte of rings. */
    public static final int MOST_CLIENTS = 1_000;

    /** A rig's tick, of which packets get half to travel each way. */
    private static final Duration RIG_TICK = Duration.ofMillis(2);
    /** Like the simulator, a rig never gives up on a client, however bad its link. */
    private static final Duration NEVER = Duration.ofHours(1);

    private final Duration tick;
    private final QuicServer<Integer> server;
    private final Connection[] connections;
    private final Map<Faults, FaultyRelay> relays = new HashMap<>();
    private final List<QuicClient> clients = new ArrayList<>();
    private int timeouts;

    public QuicTransport(World world, Network network) {
        this(world, network, RIG_TICK, NEVER, replica -> ReplicaListener.NONE);
    }

    QuicTransport(
            World world,
            Network network,
            Duration tick,
            Duration timeout,
            Function<Replica, ReplicaListener> listener) {
        int count = network.clients();
        BadInputException.require(
                count <= MOST_CLIENTS, "QUIC takes at most " + MOST_CLIENTS + " clients, not " + count);
        this.tick = tick;
        connections = new Connection[count];
        ServerCertificate certificate = ServerCertificate.forDevelopment();
        List<String> tokens = new ArrayList<>();
        Map<String, Integer> players = new HashMap<>();
        for (int client = 0; client < count; client++) {
            tokens.add(UUID.randomUUID().toString());
            players.put(tokens.get(client), client);
        }
        try {
            server = QuicServer.<Integer>builder(
                            world, certificate, (token, from) -> Optional.ofNullable(players.get(token)))
                    .listener(new Roll())
                    .maxConnectionsPerAddress(world.config().maxConnections())
                    .idleTimeout(timeout)
                    .start();
            for (int client = 0; client < count; client++) {
                clients.add(QuicClient.builder(world.schema(), tokens.get(client))
                        .pin(certificate.pin())
                        .listener(listener)
                        .idleTimeout(timeout)
                        .connect(addressFor(network.faults().apply(client), network.seed())));
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        server.poll();
        relays.forEach((faults, relay) -> relay.setFaults(faults));
    }

    @Override
    public int clients() {
        return connections.length;
    }

    /** The connection of the client's latest join. */
    @Override
    public Connection connection(int client) {
        return connections[client];
    }

    @Override
    public Replica replica(int client) {
        return clients.get(client).replica();
    }

    @Override
    public void rejoin(int client) {
        connections[client].close();
        clients.get(client).reconnect();
        try {
            clients.get(client).awaitConnected();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        server.poll();
    }

    /** The server sends to all its clients at once, with the world's own sender. */
    @Override
    public void send(Sender sender, int client) {
        if (client == 0) {
            server.flush();
        }
    }

    @Override
    public void carryToClient(int client) {
        if (client == 0) {
            LockSupport.parkNanos(tick.toNanos() / 2);
        }
    }

    @Override
    public void decode(int client) {
        clients.get(client).poll();
        clients.get(client).flush();
    }

    @Override
    public void carryToServer(int client) {
        if (client == connections.length - 1) {
            LockSupport.parkNanos(tick.toNanos() / 2);
        }
    }

    @Override
    public void acknowledge() {
        server.poll();
    }

    /** Sockets cannot be asked. It does not matter: a packet that arrives after all have settled changes nothing. */
    @Override
    public boolean isQuiet() {
        return true;
    }

    @Override
    public void close() {
        relays.values().forEach(relay -> relay.setFaults(Faults.NONE));
        server.close();
        CloseHelper.closeAll(clients);
        CloseHelper.closeAll(relays.values());
    }

    QuicServer<Integer> server() {
        return server;
    }

    QuicClient client(int client) {
        return clients.get(client);
    }

    /** How many sessions the server has seen end in silence. */
    int timeouts() {
        return timeouts;
    }

    private InetSocketAddress addressFor(Faults faults, long seed) throws IOException {
        if (faults.equals(Faults.NONE)) {
            return server.address();
        }
        FaultyRelay relay = relays.get(faults);
        if (relay == null) {
            relay = new FaultyRelay(server.address(), tick, seed + relays.size());
            relays.put(faults, relay);
        }
        return relay.address();
    }

    private final class Roll implements SessionListener<Integer> {
        @Override
        public void onJoin(Session<Integer> session) {
            connections[session.player()] = session.connection();
        }

        @Override
        public void onLeave(Session<Integer> session, Disconnect why) {
            timeouts += why.reason() == Reason.IDLE_TIMEOUT ? 1 : 0;
        }
    }
}
