package io.shadowring.bench.rig;

import io.shadowring.replica.Replica;
import io.shadowring.server.World;

/** Connections with no replicas. A {@link Tape} answers for them, and says what they must have been sent. */
final class TapeTransport extends MemoryTransport<MemoryTransport.Endpoint> {
    private final World world;
    private final Tape tape;

    /** One for each client on the tape. Those beyond them repeat the tape's clients in turn. */
    private final long[] checksums;

    private long differences;

    TapeTransport(World world, int clientCount, Tape tape, int tapedClients) {
        this.world = world;
        this.tape = tape;
        checksums = new long[tapedClients];
        connectAll(clientCount);
    }

    /** How often a connection's packets in a tick were not those on the tape. */
    long differences() {
        return differences;
    }

    @Override
    public Replica replica(int client) {
        throw new UnsupportedOperationException("a tape stands in for the replicas");
    }

    @Override
    public void carryToClient(int client) {
        Endpoint one = clients.get(client);
        int taped = client % checksums.length;
        if (taped == client) {
            checksums[client] = tape.play(one.up);
        } else {
            clients.get(taped).up.copyTo(one.up);
        }
        differences += one.down.checksum() == checksums[taped] ? 0 : 1;
        one.down.clear();
    }

    @Override
    public void decode(int client) {}

    @Override
    public void carryToServer(int client) {}

    @Override
    public boolean isQuiet() {
        return tape.isEmpty();
    }

    @Override
    Endpoint connect(int client) {
        return new Endpoint(world.connect(world.schema()));
    }
}
