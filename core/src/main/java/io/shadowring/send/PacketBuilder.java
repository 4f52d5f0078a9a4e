package io.shadowring.send;

import io.shadowring.offheap.BitWriter;
import io.shadowring.offheap.Memory;
import io.shadowring.wire.Packets;
import io.shadowring.wire.RecordPrefix;

/** Packs records, in ascending order of slot, into the body of a state packet. A sender owns it. */
final class PacketBuilder {
    private static final int MOST_RECORDS = 0xFFFF;

    private final long capacityBits;
    private long start;
    private long limit;
    private int count;
    private int nextSlot;

    PacketBuilder(int packetSize) {

        capacityBits = Byte.SIZE * ((long) packetSize - Packets.MAX_HEADER_BYTES - RecordPrefix.BODY_HEADER_BYTES);
    }

    /** Whether a record of this length might not fit even in an empty packet. */
    boolean isOversize(long bits) {
        return bits + RecordPrefix.MAX_BITS > capacityBits;
    }

    /** No packing of this many records, with this many bits in all and in the longest, up to a slot, takes more bytes. */
    long mostBytes(int recordCount, long bits, long longest, int highestSlot) {
        if (recordCount == 0) {
            return 0;
        }
        // A gap's code grows as its logarithm, so equal gaps are the worst case; the 2 bits cover its rounding.
        long total = bits + (long) recordCount * (prefixBits(highestSlot / recordCount) + 2);
        // Each packet starts its gaps from slot 0, and ends early by less than a record; and two together hold more
        // than one.
        long first = prefixBits(highestSlot);
        long filled = Math.max(capacityBits / 2 - first, capacityBits - longest - 2 * first);
        long packets = Math.min(recordCount, total / filled + 1);
        return (total + packets * first) / Byte.SIZE
                + packets * (Packets.MAX_HEADER_BYTES + RecordPrefix.BODY_HEADER_BYTES + 1);
    }

    private static int prefixBits(int gap) {
        return BitWriter.codeBits(RecordPrefix.code(gap, RecordPrefix.REPAIR, 0));
    }

    /** Starts a body at the writer's next byte. */
    void begin(BitWriter out, int lag, int span) {
        start = out.skipBytes(RecordPrefix.BODY_HEADER_BYTES);
        Memory.putByte(out.at(start), (byte) (span << RecordPrefix.LAG_BITS | lag));
        limit = out.position() + capacityBits;
        count = 0;
        nextSlot = 0;
    }

    /** Adds a record, or returns false if it does not fit. The first always does. */
    boolean add(BitWriter out, int slot, int kind, int ownLag, long address, long bits) {
        long prefix = RecordPrefix.code(slot - nextSlot, kind, ownLag);
        if (!take(out, slot, BitWriter.codeBits(prefix) + bits)) {
            return false;
        }
        out.putCode(prefix);
        out.putBits(address, 0, bits);
        return true;
    }

    /** As {@link #add}, for a move straight from a row. */
    boolean addMove(BitWriter out, int slot, long floatsCode, long bits, long row, long cells) {
        long prefix = RecordPrefix.code(slot - nextSlot, RecordPrefix.UPDATE, 0);
        if (!take(out, slot, BitWriter.codeBits(prefix) + bits)) {
            return false;
        }
        if (prefix >>> Integer.SIZE == 0) {
            out.putCode(BitWriter.join(prefix, floatsCode));
        } else {
            out.putCode(prefix);
            out.putCode(floatsCode);
        }
        out.putInts(row, cells);
        return true;
    }

    private boolean take(BitWriter out, int slot, long bits) {
        if (count != 0 && (out.position() + bits > limit || count == MOST_RECORDS)) {
            return false;
        }
        nextSlot = slot + 1;
        count++;
        return true;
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
