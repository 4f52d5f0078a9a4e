package io.shadowring.send;

import io.shadowring.offheap.BitWriter;
import io.shadowring.offheap.Memory;
import io.shadowring.wire.Packets;
import io.shadowring.wire.RecordPrefix;

/** Packs records, in ascending order of slot, into the body of a state packet. A sender owns it. */
final class PacketBuilder {
    private static final int MOST_RECORDS = 0xFFFF;

    private final Records records;
    private final long capacityBits;
    private long start;
    private long limit;
    private int count;
    private int nextSlot;

    PacketBuilder(Records records, int packetSize) {
        this.records = records;
        capacityBits = Byte.SIZE * ((long) packetSize - Packets.MAX_HEADER_BYTES - RecordPrefix.BODY_HEADER_BYTES);
    }

    /** Whether a record might not fit even in an empty packet. */
    boolean isOversize(long record) {
        return records.bits(record) + RecordPrefix.MAX_BITS > capacityBits;
    }

    /** No packing of this many records and bits, among this many slots, takes more bytes. */
    long mostBytes(int recordCount, long bits, int slots) {
        if (recordCount == 0) {
            return 0;
        }
        // A gap's code grows as its logarithm, so equal gaps are the worst case; the 2 bits cover its rounding.
        long total = bits + (long) recordCount * (RecordPrefix.maxBits(RecordPrefix.REPAIR, slots / recordCount) + 2);
        long packets = Math.min(recordCount, 2 * total / capacityBits + 1);
        return total / Byte.SIZE + packets * (Packets.MAX_HEADER_BYTES + RecordPrefix.BODY_HEADER_BYTES + 8);
    }

    /** Starts a body at the writer's next byte. */
    void begin(BitWriter out, int lag, int span) {
        start = out.skipBytes(RecordPrefix.BODY_HEADER_BYTES);
        Memory.putByte(out.at(start), (byte) (span << RecordPrefix.LAG_BITS | lag));
        limit = out.position() + capacityBits;
        count = 0;
        nextSlot = 0;
    }

    boolean fits(BitWriter out, int slot, long record, int kind) {
        return count < MOST_RECORDS
                && out.position() + RecordPrefix.maxBits(kind, slot - nextSlot) + records.bits(record) <= limit;
    }

    void add(BitWriter out, int slot, long record, int kind, int ownLag) {
        RecordPrefix.write(out, slot - nextSlot, kind, ownLag);
        out.putBits(records.address(record), 0, records.bits(record));
        nextSlot = slot + 1;
        count++;
    }

    int count() {
        return count;
    }

    /** Ends the body and returns the offset at which it starts. */
    long finish(BitWriter out) {
        Memory.putShort(out.at(start + 1), (short) count);
        return start;
    }
}
