package io.shadowring.wire;

import io.shadowring.offheap.Memory;

/** Writes the headers of {@link Packets}. Most differ from the last only by one in one byte, and are two stores. */
final class HeaderWriter {
    private int type;
    private long tick;
    /** The sequence number that one more step would give, or -1. */
    private long nextSequence = -1;

    private int length;
    // The last header is the end of these two words.
    private long low;
    private long high;
    private long step;

    /** Writes a header so that it ends at an address, and returns its length. There must be room for the longest. */
    int prepend(long end, int newType, long newTick, long sequence) {
        if (sequence == nextSequence && (sequence & 0x7F) != 0 && newType == type && newTick == tick) {
            high += step;
            nextSequence++;
            Memory.putLong(end - 2 * Long.BYTES, low);
            Memory.putLong(end - Long.BYTES, high);
        } else {
            prependAnew(end, newType, newTick, sequence);
        }
        return length;
    }

    private void prependAnew(long end, int newType, long newTick, long sequence) {
        int sequenceBytes = Packets.varintBytes(sequence);
        length = 1 + Packets.varintBytes(newTick) + sequenceBytes;
        Memory.putByte(end - length, (byte) newType);
        Packets.putVarint(end - length + 1, newTick);
        Packets.putVarint(end - sequenceBytes, sequence);
        type = newType;
        tick = newTick;
        nextSequence = length <= 2 * Long.BYTES && sequenceBytes <= Long.BYTES ? sequence + 1 : -1;
        low = Memory.getLong(end - 2 * Long.BYTES);
        high = Memory.getLong(end - Long.BYTES);
        step = 1L << Byte.SIZE * (Long.BYTES - sequenceBytes);
    }
}
