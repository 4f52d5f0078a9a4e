package io.shadowring.bench.rig;

import io.shadowring.replica.Replica;
import io.shadowring.server.Connection;
import io.shadowring.server.Sender;
import io.shadowring.server.World;

/**
 * A world's clients, and whatever carries packets between the two. In each tick a {@link Rig} sends to every client;
 * then for each in turn it carries, decodes and carries back; then it acknowledges. Carrying is neither timed nor
 * counted as the engine's garbage. Only {@link #send} is called off the game thread.
 */
public interface Transport extends AutoCloseable {
    /** Connects a network's clients to a world that has not committed yet. */
    @FunctionalInterface
    interface Factory {
        Transport open(World world, Network network);
    }

    int clients();

    /** How many of the clients, from the first, have a replica. */
    default int replicas() {
        return clients();
    }

    Connection connection(int client);

    Replica replica(int client);

    /** Replaces a client with a new one that has seen nothing. */
    void rejoin(int client);

    /** Takes the packets that a connection is due. */
    void send(Sender sender, int client);

    void carryToClient(int client);

    /** Feeds a replica what has arrived, and takes its answer. */
    void decode(int client);

    void carryToServer(int client);

    /** Feeds every connection what has arrived. */
    void acknowledge();

    /** Whether no packet is on its way. */
    boolean isQuiet();

    @Override
    void close();
}
