package io.shadowring.quic.testing;

import io.shadowring.layout.Schema;
import io.shadowring.replica.Replica;
import io.shadowring.replica.ReplicaListener;
import io.shadowring.server.Connection;
import io.shadowring.server.World;
import io.shadowring.testing.Faults;
import java.io.IOException;

/** Both ends of a transport in one process, as {@link TransportContract} drives them, from one thread. */
public interface Transport extends AutoCloseable {
    /**
     * Connects a client, and returns once both ends exist. It must not commit.
     *
     * @throws IOException or any runtime exception, with the message that the client got, if it is refused
     */
    Client connect(Schema schema, ReplicaListener listener) throws IOException;

    /** Makes the network misbehave from now on, for present and later clients. */
    void setFaults(Faults faults);

    /** Runs both ends for one tick, after a commit. A real network should be given a millisecond or two. */
    void step();

    /** Closes the server and its clients, but not the world. */
    @Override
    void close();

    /** Starts a transport. */
    @FunctionalInterface
    interface Factory {
        Transport serve(World world) throws IOException;
    }

    /**
     * The two ends of one session.
     *
     * @param leave disconnects from the client's side, and closes the replica
     */
    record Client(Connection connection, Replica replica, Runnable leave) {}
}
