package io.shadowring.send;

import io.shadowring.offheap.BitWriter;
import io.shadowring.offheap.LongList;
import io.shadowring.offheap.Memory;
import io.shadowring.store.MoveLog;
import io.shadowring.wire.Packets;
import io.shadowring.wire.RecordPrefix;

/** Packs records, in ascending order of slot, into the body of a state packet. A sender owns it. */
final class PacketBuilder {
    /** The count has 16 bits. Moves are not checked against it, so this leaves room for a packetful of them. */
    private static final int MOST_RECORDS = 0xFFFF - Packets.MAX_PACKET_BYTES / Float.BYTES;

    private final long capacityBits;
    private long start;
    private long limit;
    private int count;
    private int nextSlot;
    private boolean full;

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
        full = false;
        out.reserve(capacityBits / Byte.SIZE);
    }

    /** Adds a record, or returns false if it does not fit. The first always does. */
    boolean add(BitWriter out, int slot, int kind, int ownLag, long address, long bits) {
        long prefix = RecordPrefix.code(slot - nextSlot, kind, ownLag);
        if (count != 0 && (out.position() + BitWriter.codeBits(prefix) + bits > limit || count >= MOST_RECORDS)) {
            return false;
        }
        nextSlot = slot + 1;
        count++;
        out.putCode(prefix);
        out.putBits(address, 0, bits);
        return true;
    }

    /**
     * Adds the slots of a list from an index on, for as long as each has its place in the log as its high half, and fits.
     * Returns the index at which it stopped. This loop packs most records of most games.
     */
    int addMoves(BitWriter out, MoveLog log, LongList slots, int from) {
        int next = nextSlot;
        int i = from;
        for (int size = slots.size(); i < size; i++) {
            long listed = slots.get(i);
            if (listed >>> Integer.SIZE == 0) {
                break;
            }
            int slot = (int) listed;
            long move = log.move(listed >>> Integer.SIZE);
            long facts = MoveLog.facts(move);
            long prefix = RecordPrefix.code(slot - next, RecordPrefix.UPDATE, 0);
            int prefixBits = BitWriter.codeBits(prefix);
            int startBits = prefixBits + MoveLog.startBits(facts);
            if (startBits > BitWriter.MAX_BITS) {
                break;
            }
            if (out.position() + startBits + (long) Float.SIZE * MoveLog.count(facts) > limit) {
                full = count + i > from;
                break;
            }
            out.putWithInts(
                    prefix ^ (MoveLog.start(facts) ^ 1) << prefixBits,
                    startBits,
                    MoveLog.floats(move),
                    MoveLog.count(facts));
            next = slot + 1;
        }
        nextSlot = next;
        count += i - from;
        return i;
    }

    /** Whether {@link #addMoves} stopped for want of room. */
    boolean isFull() {
        return full;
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
