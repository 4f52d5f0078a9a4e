package io.shadowring.send;

import io.shadowring.offheap.BitWriter;
import io.shadowring.offheap.LongList;
import io.shadowring.offheap.Memory;
import io.shadowring.store.MoveLog;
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
        // A packet starts its gaps from slot 0 and ends early by less than a record; any two hold more than one can.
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
        out.reserve(bits / Byte.SIZE + Long.BYTES);
        out.copyAfterCode(prefix, address, bits);
        return true;
    }

    /**
     * Adds the updates of a list from an index on, for as long as they are {@linkplain ReadyList#slots ready} and fit. Returns the
     * index at which it stopped. This loop packs most records of most games.
     */
    int addReady(BitWriter out, LongList slots, int from, long movesBase, long recordsBase) {
        int next = nextSlot;
        long position = out.bitAddress();
        long last = position + limit - out.position();
        long first = slots.at(from);
        long at = first;
        for (long end = slots.at(Math.min(slots.size(), from + MOST_RECORDS - count)); at != end; at += Long.BYTES) {
            long listed = Memory.getLong(at);
            if (listed >>> Integer.SIZE == 0) {
                break;
            }
            long record = (listed >>> 33) + (movesBase ^ ((movesBase ^ recordsBase) & listed << 31 >> 63));
            // A move that a commit is overwriting is dropped later, but has to be safe to copy.
            long bits = Memory.getInt(record - Integer.BYTES) & MoveLog.LENGTH_MASK;
            long prefix = RecordPrefix.code((int) listed - next, RecordPrefix.UPDATE, 0);
            if (position + BitWriter.codeBits(prefix) + bits > last) {
                full = count > 0 || at != first;
                break;
            }
            position = BitWriter.copyAfterCode(position, prefix, record, bits);
            next = (int) listed + 1;
        }
        nextSlot = next;
        out.moveTo(position);
        int added = (int) ((at - first) / Long.BYTES);
        count += added;
        return from + added;
    }

    /** Whether {@link #addReady} stopped for want of room. */
    boolean isFull() {
        return full;
    }

    int count() {
        return count;
    }

    /** Ends the body and returns the offset at which it starts. */
    long finish(BitWriter out) {
        out.endCopying();
        Memory.putShort(out.at(start + 1), (short) count);
        return start;
    }
}
