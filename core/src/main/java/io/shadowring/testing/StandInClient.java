package io.shadowring.testing;

import io.shadowring.PacketSink;
import io.shadowring.offheap.BitReader;
import io.shadowring.offheap.Pool;
import io.shadowring.wire.AckRanges;
import io.shadowring.wire.Counters;
import io.shadowring.wire.Misuse;
import io.shadowring.wire.PacketIn;
import io.shadowring.wire.PacketOut;
import io.shadowring.wire.Packets;
import org.agrona.DirectBuffer;

/**
 * Takes a replica's place in a load test of a server. It acknowledges the state that arrives, as a replica would, but
 * reads only headers: it holds no actors, checks nothing and takes no events. One thread at a time owns it, and it makes
 * no garbage.
 */
public final class StandInClient implements PacketSink, AutoCloseable {
    private final Pool pool = new Pool();
    private final PacketIn in = new PacketIn(pool);
    private final PacketOut out = new PacketOut(pool);
    private final AckRanges accepted = new AckRanges();
    private final Counters counters = new Counters();
    private boolean ackDue;
    private boolean sending;
    private boolean closed;

    /** A client that has had nothing. Close it to free its memory. */
    public StandInClient() {}

    /** Takes a packet from the server. */
    @Override
    public void onPacket(DirectBuffer buffer, int offset, int length) {
        requireOpen();
        BitReader header = in.open(buffer, offset, Math.min(length, Packets.MAX_HEADER_BYTES));
        boolean sequenced = header.get(Byte.SIZE) != Packets.EVENTS;
        Packets.getVarint(header, Packets.COUNTER_LIMIT);
        long sequence = Packets.getVarint(header, Packets.COUNTER_LIMIT);
        if (sequenced && !header.failed() && !accepted.isForgotten(sequence)) {
            if (!accepted.contains(sequence)) {
                accepted.add(sequence);
            }
            ackDue = true;
        }
    }

    /** Gives a sink the ack that is due, if there is one. Call it about once per server tick. */
    public void send(PacketSink sink) {
        requireOpen();
        if (ackDue) {
            ackDue = false;
            out.begin(sink);
            accepted.write(out.newBody(), Packets.MIN_PACKET_BYTES);
            sending = true;
            out.emitBody(Packets.ACK, 0, accepted.highest());
            sending = false;
            out.end(counters);
        }
    }

    /** Frees its memory. Closing again does nothing. */
    @Override
    public void close() {
        requireNotSending();
        closed = true;
        pool.close();
    }

    private void requireOpen() {
        if (closed) {
            throw Misuse.closed("stand-in client");
        }
        requireNotSending();
    }

    private void requireNotSending() {
        if (sending) {
            throw new IllegalStateException("a sink cannot call the stand-in client that is sending to it");
        }
    }
}
