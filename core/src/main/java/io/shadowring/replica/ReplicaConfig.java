package io.shadowring.replica;

import io.shadowring.wire.Packets;

/**
 * The settings of a replica. Start from {@link #defaults()}.
 *
 * @param packetSize the most bytes in a packet that it sends; by default 1,200
 * @param maxOffHeapBytes a packet that would take its memory past this is dropped; by default 1 GiB
 * @param eventQueueSize the reliable events, and as many unreliable ones, that may wait to be sent; by default 256
 */
public record ReplicaConfig(int packetSize, long maxOffHeapBytes, int eventQueueSize) {
    /** The highest {@code packetSize}, here and on a server. */
    public static final int MAX_PACKET_SIZE = Packets.MAX_PACKET_BYTES;

    /** Checks the values. */
    public ReplicaConfig {
        Packets.checkedPacketSize(packetSize);
        if (maxOffHeapBytes < 1) {
            throw new IllegalArgumentException("maxOffHeapBytes must be positive: value=" + maxOffHeapBytes);
        }
        if (eventQueueSize < 1 || eventQueueSize > 1 << 20) {
            throw new IllegalArgumentException("eventQueueSize must be from 1 to 2^20: value=" + eventQueueSize);
        }
    }

    public static ReplicaConfig defaults() {
        return new ReplicaConfig(1200, 1L << 30, 256);
    }

    public ReplicaConfig withPacketSize(int value) {
        return new ReplicaConfig(value, maxOffHeapBytes, eventQueueSize);
    }

    public ReplicaConfig withMaxOffHeapBytes(long value) {
        return new ReplicaConfig(packetSize, value, eventQueueSize);
    }

    public ReplicaConfig withEventQueueSize(int value) {
        return new ReplicaConfig(packetSize, maxOffHeapBytes, value);
    }
}
