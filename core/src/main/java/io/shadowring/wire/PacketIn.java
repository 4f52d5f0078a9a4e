package io.shadowring.wire;

import io.shadowring.offheap.BitReader;
import io.shadowring.offheap.Memory;
import io.shadowring.offheap.Pool;
import io.shadowring.offheap.Scratch;
import org.agrona.DirectBuffer;

/** A private copy of an incoming packet, so that what is checked is what is applied. One thread at a time owns it. */
public final class PacketIn {
    private final Scratch copy;
    private final BitReader reader = new BitReader();

    public PacketIn(Pool pool) {
        copy = new Scratch(pool);
    }

    /** A reader at the start of a packet; one that no packet size allows reads as empty. */
    public BitReader open(DirectBuffer buffer, int offset, int length) {
        int taken = length > Packets.MAX_PACKET_BYTES ? 0 : length;
        copy.truncate(0);
        long address = copy.append(Math.max(0, taken) + (long) BitReader.PADDING);
        Memory.copyIn(buffer, offset, address, taken);
        Memory.putLong(address + taken, 0);
        reader.wrap(address, taken);
        return reader;
    }
}
