package io.shadowring.bench.rig;

import io.shadowring.PacketSink;
import io.shadowring.replica.Replica;
import io.shadowring.server.World;
import io.shadowring.testing.Faults;
import io.shadowring.testing.Pipe;
import io.shadowring.testing.StandInClient;
import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;
import java.util.function.Consumer;
import org.agrona.concurrent.UnsafeBuffer;

/** Simulated links to a few replicas, and to a {@link StandInClient} for each other client. It makes no garbage. */
final class StandInTransport extends MemoryTransport<StandInTransport.Client> {
    /** A tick's packets beyond the budget's worth of full ones: an overdraft, and the short ends of runs. */
    private static final int EXTRA_PACKETS = 4;

    private final World world;
    private final Network network;
    private final SplittableRandom seeds;
    private final List<Replica> replicas = new ArrayList<>();
    private final int replicaCount;

    StandInTransport(World world, Network network, int replicaCount) {
        this.world = world;
        this.network = network;
        this.replicaCount = replicaCount;
        seeds = new SplittableRandom(network.seed());
        connectAll(network.clients());
    }

    @Override
    public int replicas() {
        return replicaCount;
    }

    @Override
    public Replica replica(int client) {
        return replicas.get(client);
    }

    @Override
    public void carryToClient(int client) {
        Client one = clients.get(client);
        one.down.drainTo(one.toClient);
    }

    @Override
    public void decode(int client) {
        Client one = clients.get(client);
        one.toClient.deliver(one.end.receive());
        one.end.send().accept(one.toServer);
    }

    @Override
    public void carryToServer(int client) {
        Client one = clients.get(client);
        one.toServer.deliver(one.up);
    }

    @Override
    public boolean isQuiet() {
        return clients.stream().allMatch(one -> one.toClient.size() + one.toServer.size() == 0);
    }

    @Override
    Client connect(int client) {
        Faults faults = network.faults().apply(client);
        int packetsPerTick = Math.min(world.config().bytesPerTick(), 1 << 16)
                        / world.config().packetSize()
                + EXTRA_PACKETS;
        return new Client(
                world,
                client < replicaCount ? replicaEnd(client) : standInEnd(),
                filledPipe(faults, faults.delayToClient(), packetsPerTick),
                filledPipe(faults, faults.delayToServer(), 1));
    }

    private End replicaEnd(int client) {
        Replica replica = new Replica(world.schema());
        if (client < replicas.size()) {
            replicas.set(client, replica);
        } else {
            replicas.add(replica);
        }
        return new End(replica::receive, replica::send, replica::close);
    }

    private static End standInEnd() {
        StandInClient standIn = new StandInClient();
        return new End(standIn, standIn::send, standIn::close);
    }

    /** A pipe makes a buffer whenever it holds more packets than ever before, so it is given its most at the start. */
    private Pipe filledPipe(Faults faults, int delay, int packetsPerTick) {
        Pipe pipe = new Pipe(seeds.nextLong());
        UnsafeBuffer packet = new UnsafeBuffer(new byte[1]);
        for (int i = 0; i < packetsPerTick * (delay + 1); i++) {
            pipe.onPacket(packet, 0, 1);
        }
        pipe.deliver((buffer, offset, length) -> {});
        pipe.setFaults(faults, delay);
        return pipe;
    }

    /** The far end of a link. */
    private record End(PacketSink receive, Consumer<PacketSink> send, Runnable close) {}

    static final class Client extends Endpoint {
        private final End end;
        private final Pipe toClient;
        private final Pipe toServer;

        private Client(World world, End end, Pipe toClient, Pipe toServer) {
            super(world.connect(world.schema()));
            this.end = end;
            this.toClient = toClient;
            this.toServer = toServer;
        }

        @Override
        void close() {
            super.close();
            end.close().run();
        }
    }
}
