package io.shadowring.bench.rig;

import io.shadowring.PacketSink;
import org.agrona.DirectBuffer;
import org.agrona.UnsafeApi;
import org.agrona.concurrent.UnsafeBuffer;

/**
 * Packets copied to memory, where a socket's buffer would be. It grows without touching the heap, so that it never
 * shows as the engine's garbage. One thread at a time owns it.
 */
final class PacketBuffer implements PacketSink, AutoCloseable {
    private static final int FIRST_CAPACITY = 2048;
    private static final long ODD_MIXER = 0x9E3779B97F4A7C15L;

    private final UnsafeBuffer bytes = new UnsafeBuffer(UnsafeApi.allocateMemory(FIRST_CAPACITY), FIRST_CAPACITY);
    private int start;
    private int end;

    @Override
    public void onPacket(DirectBuffer buffer, int offset, int length) {
        int next = Math.addExact(end, Integer.BYTES + length);
        if (next > bytes.capacity()) {
            int capacity = (int) Math.min(Integer.MAX_VALUE, 2L * next);
            bytes.wrap(UnsafeApi.reallocateMemory(bytes.addressOffset(), capacity), capacity);
        }
        bytes.putInt(end, length);
        bytes.putBytes(end + Integer.BYTES, buffer, offset, length);
        end = next;
    }

    boolean isEmpty() {
        return end == 0;
    }

    void drainTo(PacketSink sink) {
        while (!isEmpty()) {
            takeFirst(sink);
        }
    }

    void takeFirst(PacketSink sink) {
        int length = bytes.getInt(start);
        sink.onPacket(bytes, start + Integer.BYTES, length);
        start += Integer.BYTES + length;
        if (start == end) {
            clear();
        }
    }

    /** Gives a sink every packet, and keeps them. */
    void copyTo(PacketSink sink) {
        for (int at = start; at < end; at += Integer.BYTES + bytes.getInt(at)) {
            sink.onPacket(bytes, at + Integer.BYTES, bytes.getInt(at));
        }
    }

    void clear() {
        start = 0;
        end = 0;
    }

    /** A hash of the packets and their lengths. */
    long checksum() {
        long hash = 1;
        int at = start;
        for (; at + Long.BYTES <= end; at += Long.BYTES) {
            hash = Long.rotateLeft(hash, 29) * ODD_MIXER + bytes.getLong(at);
        }
        for (; at < end; at++) {
            hash = hash * ODD_MIXER + bytes.getByte(at);
        }
        return hash;
    }

    @Override
    public void close() {
        UnsafeApi.freeMemory(bytes.addressOffset());
    }
}
