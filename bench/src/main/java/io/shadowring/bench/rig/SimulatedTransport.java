package io.shadowring.bench.rig;

import io.shadowring.PacketSink;
import io.shadowring.replica.Replica;
import io.shadowring.server.Connection;
import io.shadowring.server.World;
import io.shadowring.testing.Faults;
import io.shadowring.testing.Link;
import io.shadowring.testing.Pipe;
import java.util.SplittableRandom;
import org.jspecify.annotations.Nullable;

/** Carries packets through memory, over the engine's seeded link simulator. */
public final class SimulatedTransport extends MemoryTransport<SimulatedTransport.Client> {
    private final World world;
    private final Network network;
    private final SplittableRandom seeds;
    private final @Nullable Tape tape;

    public SimulatedTransport(World world, Network network) {
        this(world, network, null);
    }

    SimulatedTransport(World world, Network network, @Nullable Tape tape) {
        this.tape = tape;
        this.world = world;
        this.network = network;
        seeds = new SplittableRandom(network.seed());
        connectAll(network.clients());
    }

    @Override
    public Replica replica(int client) {
        return clients.get(client).replica;
    }

    @Override
    public void carryToClient(int client) {
        if (tape != null) {
            tape.recordSent(clients.get(client).down);
        }
        clients.get(client)
                .carry(clients.get(client).down, clients.get(client).link.toClient());
    }

    @Override
    public void decode(int client) {
        Client one = clients.get(client);
        one.down.drainTo(one.intoReplica);
        one.replica.send(one.up);
    }

    @Override
    public void carryToServer(int client) {
        clients.get(client)
                .carry(clients.get(client).up, clients.get(client).link.toServer());
        if (tape != null) {
            tape.recordAnswers(clients.get(client).up);
        }
    }

    @Override
    public boolean isQuiet() {
        return clients.stream().allMatch(Client::isQuiet);
    }

    @Override
    Client connect(int client) {
        Replica replica = new Replica(world.schema());
        return new Client(
                world.connect(replica.schema()), replica, network.faults().apply(client), seeds.nextLong());
    }

    static final class Client extends Endpoint {
        final Replica replica;
        final Link link;
        final PacketSink intoReplica;
        private final boolean perfect;

        Client(Connection connection, Replica replica, Faults faults, long seed) {
            super(connection);
            this.replica = replica;
            link = new Link(connection, replica, faults, seed);
            intoReplica = replica::receive;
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

        @Override
        void close() {
            super.close();
            replica.close();
        }
    }
}
