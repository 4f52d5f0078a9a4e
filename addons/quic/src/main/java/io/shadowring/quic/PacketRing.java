package io.shadowring.quic;

import io.netty.buffer.ByteBuf;
import java.nio.ByteBuffer;
import java.util.concurrent.atomic.AtomicLong;
import org.agrona.DirectBuffer;
import org.agrona.concurrent.MessageHandler;
import org.agrona.concurrent.UnsafeBuffer;
import org.agrona.concurrent.ringbuffer.OneToOneRingBuffer;
import org.agrona.concurrent.ringbuffer.RingBufferDescriptor;

/** Carries packets from one thread to one other, each with its connection's id. Neither waits, and neither allocates. */
final class PacketRing {
    /** Takes one packet, whose bytes are valid only during the call. */
    @FunctionalInterface
    interface Reader {
        void onPacket(long id, DirectBuffer buffer, int offset, int length);
    }

    private static final int PACKET = 1;

    private final OneToOneRingBuffer ring;
    private final UnsafeBuffer buffer;
    private final MessageHandler handler;
    private final AtomicLong dropped = new AtomicLong();

    /** Makes a ring whose capacity is a power of two. */
    PacketRing(int capacity, Reader reader) {
        buffer = new UnsafeBuffer(ByteBuffer.allocateDirect(capacity + RingBufferDescriptor.TRAILER_LENGTH));
        ring = new OneToOneRingBuffer(buffer);
        handler = (type, bytes, at, length) ->
                reader.onPacket(bytes.getLong(at), bytes, at + Long.BYTES, length - Long.BYTES);
    }

    /** Adds a packet, or drops and counts it if there is no room. */
    void offer(long id, DirectBuffer packet, int offset, int length) {
        int at = claim(id, length);
        if (at >= 0) {
            buffer.putBytes(at + Long.BYTES, packet, offset, length);
            ring.commit(at);
        }
    }

    /** As the other, and says whether there was room. */
    boolean offer(long id, ByteBuf packet) {
        int length = packet.readableBytes();
        int at = claim(id, length);
        if (at >= 0) {
            ByteBuffer bytes = packet.nioBuffer();
            buffer.putBytes(at + Long.BYTES, bytes, bytes.position(), length);
            ring.commit(at);
        }
        return at >= 0;
    }

    /** Hands the reader what is waiting. It takes at most two laps, however fast the writer is. */
    void drain() {
        // One read stops at the end of the ring.
        ring.read(handler);
        ring.read(handler);
    }

    boolean isEmpty() {
        return ring.size() == 0;
    }

    boolean isHalfFull() {
        return ring.size() > ring.capacity() / 2;
    }

    void countDrop() {
        dropped.incrementAndGet();
    }

    long dropped() {
        return dropped.get();
    }

    private int claim(long id, int length) {
        int at = ring.tryClaim(PACKET, Long.BYTES + length);
        if (at < 0) {
            countDrop();
        } else {
            buffer.putLong(at, id);
        }
        return at;
    }
}
