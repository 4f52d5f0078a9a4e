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

    private final UnsafeBuffer bytes = new UnsafeBuffer(UnsafeApi.allocateMemory(FIRST_CAPACITY), FIRST_CAPACITY);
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
        for (int at = 0; at < end; ) {
            int length = bytes.getInt(at);
            sink.onPacket(bytes, at + Integer.BYTES, length);
            at += Integer.BYTES + length;
        }
        end = 0;
    }

    @Override
    public void close() {
        UnsafeApi.freeMemory(bytes.addressOffset());
    }
}
