package io.shadowring.testing;

import io.shadowring.PacketSink;
import io.shadowring.replica.Replica;
import io.shadowring.server.Connection;
import java.util.SplittableRandom;

/**
 * A seeded, faulty network between a connection and its replica. One thread owns it. Call {@link #step()} after each
 * commit; or, to time or reorder the parts, drive its two {@link Pipe}s yourself in the same way.
 */
public final class Link {
    private final Connection connection;
    private final Replica replica;
    private final Pipe toClient;
    private final Pipe toServer;
    private final PacketSink client;
    private final PacketSink server;

    /** Joins a connection and a replica. The same seed and the same packets give the same faults. */
    public Link(Connection connection, Replica replica, Faults faults, long seed) {
        this.connection = connection;
        this.replica = replica;
        SplittableRandom seeds = new SplittableRandom(seed);
        toClient = new Pipe(seeds.nextLong());
        toServer = new Pipe(seeds.nextLong());
        client = replica::receive;
        server = connection::receive;
        setFaults(faults);
    }

    public Connection connection() {
        return connection;
    }

    public Replica replica() {
        return replica;
    }

    /** The direction from the connection to the replica. */
    public Pipe toClient() {
        return toClient;
    }

    /** The direction from the replica to the connection. */
    public Pipe toServer() {
        return toServer;
    }

    /** Applies to packets sent from now on. */
    public void setFaults(Faults faults) {
        setFaults(faults, faults);
    }

    /** Gives each direction faults of its own, and its half of their round trip. */
    public void setFaults(Faults towardsClient, Faults towardsServer) {
        toClient.setFaults(towardsClient, towardsClient.delayToClient());
        toServer.setFaults(towardsServer, towardsServer.delayToServer());
    }

    /** One tick: the connection sends, the replica takes what is due and answers, and the connection takes what is due. */
    public void step() {
        connection.send(toClient);
        toClient.deliver(client);
        replica.send(toServer);
        toServer.deliver(server);
    }

    /** Whether each side has all that the other sent, and no packet is on its way. */
    public boolean isSettled() {
        return connection.isSettled() && replica.areEventsSettled() && toClient.size() + toServer.size() == 0;
    }
}
