package io.shadowring.server;

import io.shadowring.Counter;
import io.shadowring.PacketSink;
import io.shadowring.offheap.Lease;
import io.shadowring.offheap.Pool;
import io.shadowring.send.Pass;
import io.shadowring.wire.Misuse;

/**
 * Makes connections' packets, on one thread at a time, while the game thread goes on. Give each sending thread its own,
 * from {@link World#newSender()}. Any sender can serve any connection of its world; the connections that one serves
 * share what it encodes. It never waits for a commit or for another sender, and none waits for it.
 */
public final class Sender implements AutoCloseable {
    private static final String NAME = "sender";
    private static final String BUSY =
            "the sender is already sending: give each thread its own from World.newSender(), and do not send from a sink";

    private final Roster roster;
    private final Pool pool = new Pool();
    private final Lease lease;

    private final Pass pass;
    private final FlightEvents.Send flight = new FlightEvents.Send();

    /** The caller has retained the world for it. */
    Sender(Roster roster) {
        this.roster = roster;
        pass = new Pass(roster.store, pool, roster.settings);
        lease = new Lease(() -> {
            pool.close();
            roster.lease.release();
        });
    }

    /**
     * Gives a sink the packets that a connection is due as of the last commit. Call it once after each commit; a skipped
     * tick loses nothing. If the sink throws, this throws too, and the packets it did not take are repaired as lost.
     */
    public SendResult send(Connection connection, PacketSink sink) {
        roster.requireOwn(connection);
        if (!lease.enter()) {
            return refusal();
        }
        try {
            return connection.sendWith(this, sink);
        } finally {
            lease.leave();
        }
    }

    /** Starts counting bytes by layout and property. Packets are not shared meanwhile, so sending is several times slower. */
    public ByteProfile startProfile() {
        ByteProfile profile = new ByteProfile(roster.store.schema);
        pass.meter(profile.meter);
        return profile;
    }

    public void stopProfile() {
        pass.meter(null);
    }

    /** Frees its memory, once a send in progress has returned. Closing the world closes its senders. */
    @Override
    public void close() {
        lease.close();
        roster.remove(this);
    }

    long offHeapBytes() {
        return pool.mappedBytes();
    }

    /** Runs the pass of a connection that this thread has entered. */
    int run(Connection connection, PacketSink sink) {
        if (!flight.isEnabled()) {
            return pass.run(connection.peer, sink);
        }
        long before = connection.counter(Counter.BYTES_SENT);
        flight.begin();
        flight.packets = pass.run(connection.peer, sink);
        flight.end();
        flight.connection = connection.id();
        flight.bytes = connection.counter(Counter.BYTES_SENT) - before;
        flight.waitingActors = connection.waitingActors();
        flight.commit();
        return flight.packets;
    }

    private SendResult refusal() {
        if (roster.lease.isClosed()) {
            return SendResult.CLOSED;
        }
        if (lease.isClosed()) {
            throw Misuse.closed(NAME);
        }
        throw new IllegalStateException(BUSY);
    }
}
