package io.shadowring.recording;

import io.shadowring.Receipt;
import io.shadowring.layout.Cmd;
import io.shadowring.layout.EventType;
import io.shadowring.layout.RepLayout;
import io.shadowring.layout.Schema;
import io.shadowring.replica.Replica;
import io.shadowring.replica.ReplicaConfig;
import io.shadowring.replica.ReplicaListener;
import java.io.IOException;
import java.nio.BufferUnderflowException;
import java.nio.ByteBuffer;
import java.util.Objects;
import java.util.stream.Stream;
import org.agrona.concurrent.UnsafeBuffer;

/**
 * Plays a recording into a replica, one tick at a time and as fast as it is asked to. One thread owns it.
 *
 * <p>The replica's handles, item ids and ticks are the server's. If a step throws, a callback's exception included, the
 * playback is over; {@link Recording#seek} makes another.
 */
public final class Playback implements AutoCloseable {
    private final FrameReader reader;
    private final long end;
    private final Replica replica;
    private final StoredEvent event;
    private final UnsafeBuffer packet = new UnsafeBuffer(0, 0);
    private ReplicaListener listener = ReplicaListener.NONE;
    private long position;
    private long tick = -1;
    private boolean exact;
    private boolean midTick;
    private boolean closed;

    Playback(Source source, long start, long end, Schema schema, ReplicaConfig config) throws RecordingException {
        long needed = rowBytes(schema);
        if (needed > config.maxOffHeapBytes()) {
            throw new RecordingException("the recording's layouts are too large to play: bytes=" + needed
                    + " maxOffHeapBytes=" + config.maxOffHeapBytes());
        }
        reader = new FrameReader(source);
        position = start;
        this.end = end;
        replica = new Replica(schema, ReplicaListener.NONE, config.withPacketSize(ReplicaConfig.MAX_PACKET_SIZE));
        event = new StoredEvent(replica);
    }

    /** Read it as a client's. It is closed with the playback. */
    public Replica replica() {
        return replica;
    }

    /** Sets who is told of later steps. Use this and not {@link Replica#setListener}, which would miss the events. */
    public void setListener(ReplicaListener value) {
        listener = Objects.requireNonNull(value);
        replica.setListener(value);
    }

    /** The server tick that it has played up to, or -1. */
    public long tick() {
        return tick;
    }

    /**
     * Whether the replica is all that the recorder could see at {@link #tick()}. If not, the next commit overtook the
     * recorder and some actors are as of an earlier tick; each is still whole.
     */
    public boolean isExact() {
        return exact;
    }

    /** Plays the next recorded tick, and returns false if there is none. */
    public boolean step() throws IOException {
        return stepUpTo(Long.MAX_VALUE);
    }

    /** Plays every recorded tick up to and including one. */
    public void advanceTo(long target) throws IOException {
        boolean more = true;
        while (more) {
            more = stepUpTo(target);
        }
    }

    /** Frees the replica. From a callback, it also ends the step. Closing again does nothing. */
    @Override
    public void close() {
        closed = true;
        position = end;
        replica.close();
    }

    private boolean stepUpTo(long limit) throws IOException {
        if (closed || midTick) {
            throw new IllegalStateException(
                    closed ? "the playback is closed" : "the playback is inside a step, or its last step threw");
        }
        if (position >= end) {
            return false;
        }
        if (!reader.read(position) || reader.body().remaining() < Format.TICK_BYTES) {
            throw new RecordingException("the file has changed since it was opened: byte=" + position);
        }
        ByteBuffer body = reader.body();
        body.get();
        int flags = body.get();
        long next = body.getLong();
        if (next > limit) {
            return false;
        }
        midTick = true;
        tick = next;
        exact = (flags & Format.LAGGING) == 0;
        while (body.hasRemaining() && !closed) {
            playEntry(body);
        }
        position = reader.next();
        midTick = false;
        return !closed;
    }

    private void playEntry(ByteBuffer body) throws RecordingException {
        byte kind = body.get();
        int frameEnd = body.limit();
        int length;
        try {
            length = FrameReader.length(body);
            if (kind == Format.EVENT) {
                event.read(body.limit(body.position() + length));
                body.limit(frameEnd);
            }
        } catch (BufferUnderflowException | IllegalArgumentException e) {
            String cause = Objects.requireNonNullElse(e.getMessage(), "an entry is cut short");
            throw new RecordingException(unplayable(cause), e);
        }
        if (kind == Format.EVENT) {
            listener.onEvent(event.actor(), event.payload(), event.tick());
        } else if (kind == Format.PACKET) {
            playPacket(body, length);
        } else {
            throw new RecordingException(unplayable("unknown entry: kind=" + kind));
        }
    }

    private void playPacket(ByteBuffer body, int length) throws RecordingException {
        packet.wrap(body);
        Receipt receipt = replica.receive(packet, body.position(), length);
        if (receipt != Receipt.ACCEPTED) {
            throw new RecordingException(unplayable(
                    receipt == Receipt.NO_ROOM
                            ? "the replica would pass its maxOffHeapBytes"
                            : "the replica refused a packet as " + receipt));
        }
        body.position(body.position() + length);
    }

    private String unplayable(String cause) {
        return "the recording cannot be played: " + cause + ": tick=" + tick + " byte=" + position;
    }

    /** A replica starts with a row of defaults for each shape, and a few bytes of a file can declare a large one. */
    private static long rowBytes(Schema schema) {
        return Stream.concat(schema.layouts().stream(), schema.events().stream().map(EventType::payload))
                .mapToLong(Playback::rowBytes)
                .sum();
    }

    private static long rowBytes(RepLayout layout) {
        long bytes = layout.shape().rowBytes();
        for (Cmd cmd : layout.shape().cmds()) {
            bytes += cmd.kind().isCollection() ? cmd.items().rowBytes() : 0;
        }
        return bytes;
    }
}
