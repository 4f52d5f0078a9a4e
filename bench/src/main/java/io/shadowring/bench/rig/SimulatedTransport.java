package io.shadowring.bench.rig;

import io.shadowring.PacketSink;
import io.shadowring.replica.Replica;
import io.shadowring.server.Connection;
import io.shadowring.server.Sender;
import io.shadowring.server.World;
import io.shadowring.testing.Faults;
import io.shadowring.testing.Link;
import io.shadowring.testing.Pipe;
import java.util.Arrays;
import java.util.SplittableRandom;

/** Carries packets through memory, over the engine's seeded link simulator. */
public final class SimulatedTransport implements Transport {
    private final World world;
    private final Network network;
    private final SplittableRandom seeds;
    private final Client[] clients;

    public SimulatedTransport(World world, Network network) {
        this.world = world;
        this.network = network;
        seeds = new SplittableRandom(network.seed());
        clients = new Client[network.clients()];
        Arrays.setAll(clients, this::connect);
    }

    @Override
    public int clients() {
        return clients.length;
    }

    @Override
    public Connection connection(int client) {
        return clients[client].connection;
    }

    @Override
    public Replica replica(int client) {
        return clients[client].replica;
    }

    @Override
    public void rejoin(int client) {
        clients[client].close();
        clients[client] = connect(client);
    }

    @Override
    public void send(Sender sender, int client) {
        sender.send(clients[client].connection, clients[client].down);
    }

    @Override
    public void carryToClient(int client) {
        clients[client].carry(clients[client].down, clients[client].link.toClient());
    }

    @Override
    public void decode(int client) {
        Client one = clients[client];
        one.down.drainTo(one.intoReplica);
        one.replica.send(one.up);
    }

    @Override
    public void carryToServer(int client) {
        clients[client].carry(clients[client].up, clients[client].link.toServer());
    }

    @Override
    public void acknowledge() {
        for (Client client : clients) {
            client.up.drainTo(client.intoConnection);
        }
    }

    @Override
    public boolean isQuiet() {
        return Arrays.stream(clients).allMatch(Client::isQuiet);
    }

    @Override
    public void close() {
        Arrays.stream(clients).forEach(Client::close);
    }

    private Client connect(int client) {
        Replica replica = new Replica(world.schema());
        return new Client(
                world.connect(replica.schema()), replica, network.faults().apply(client), seeds.nextLong());
    }

    private static final class Client {
        final Connection connection;
        final Replica replica;
        final Link link;
        final PacketBuffer down = new PacketBuffer();
        final PacketBuffer up = new PacketBuffer();
        final PacketSink intoReplica;
        final PacketSink intoConnection;
        private final boolean perfect;

        Client(Connection connection, Replica replica, Faults faults, long seed) {
            this.connection = connection;
            this.replica = replica;
            link = new Link(connection, replica, faults, seed);
            intoReplica = replica::receive;
            intoConnection = connection::receive;
            perfect = faults.equals(Faults.NONE);
        }

        /** Swaps the packets that were sent for those that arrive; on a perfect link they are the same. */
        void carry(PacketBuffer packets, Pipe pipe) {
            if (!perfect) {
                packets.drainTo(pipe);
                pipe.deliver(packets);
            }
        }

        boolean isQuiet() {
            return down.isEmpty()
                    && up.isEmpty()
                    && link.toClient().size() + link.toServer().size() == 0;
        }

        void close() {
            connection.close();
            replica.close();
            down.close();
            up.close();
        }
    }
}
