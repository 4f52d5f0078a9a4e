package io.shadowring.send;

import io.shadowring.offheap.BitWriter;
import io.shadowring.offheap.LongList;
import io.shadowring.offheap.Pool;
import io.shadowring.store.Store;
import io.shadowring.wire.Packets;

/**
 * The records of a set of slots, packed into finished and validated packets. Packing changes nothing else, so a batch that
 * turns out too large is just dropped. Most records are only copied; a subclass says what becomes of the other slots.
 * A sender owns it.
 */
abstract sealed class Batch extends ReadyList permits Broadcast, OwnBatch {
    private final BitWriter bytes;
    /** For each packet, its body's offset and length, and then the indices of its first and last slot. */
    private final LongList packets;

    private long totalBytes;
    private int first;
    private int last;

    Batch(Store store, Pool pool, Records records, PacketBuilder builder, Basis basis) {
        super(store, pool, records, builder, basis);
        bytes = new BitWriter(pool);
        packets = new LongList(pool);
    }

    final int count() {
        return packets.size() / 2;
    }

    /** No more than this goes in all the packets, headers included. */
    final long bytes() {
        return totalBytes;
    }

    /** The same, for a run of at least one packet. */
    final long bytes(int from, int to) {
        return body(to - 1) + length(to - 1) - body(from) + Packets.MAX_HEADER_BYTES;
    }

    final long body(int packet) {
        return bytes.at(packets.get(2 * packet) >>> 16);
    }

    final int length(int packet) {
        return (int) packets.get(2 * packet) & 0xFFFF;
    }

    final int firstIndex(int packet) {
        return (int) (packets.get(2 * packet + 1) >>> 32);
    }

    final int lastIndex(int packet) {
        return (int) packets.get(2 * packet + 1);
    }

    /** Leaves it with no packets. */
    void clear() {
        packets.clear();
        bytes.rewind(0);
        totalBytes = 0;
    }

    /** Finds the record of the slot at an index, and {@link #add adds} it if it is to go in a packet. */
    abstract void packRecord(int index, int slot);

    /** Packs the slots, or gives up and returns false once they take more than some bytes. */
    final boolean pack(long mostBytes) {
        packAll(mostBytes);
        // Moves are copied with no validation of their own, which is sound only if no later commit has begun.
        if (slots.size() > 0 && !store.validateNoCommitAfter(basis.tick)) {
            for (int i = 0; i < slots.size(); i++) {
                unready(i);
            }
            packAll(mostBytes);
        }
        return totalBytes <= mostBytes;
    }

    final void add(int index, int slot, int kind, int ownLag, long record) {
        while (!builder.add(bytes, slot, kind, ownLag, records.address(record, slot), records.bits(record))) {
            startPacket(index);
        }
        last = index;
    }

    private void packAll(long mostBytes) {
        clear();
        if (slots.size() == 0) {
            return;
        }
        openPacket(0);
        for (int i = 0; i < slots.size() && totalBytes <= mostBytes; ) {
            int end = builder.addReady(bytes, slots, i, store.moves.base(), records.base());
            last = end > i ? end - 1 : last;
            i = end;
            if (builder.isFull()) {
                startPacket(i);
            } else if (i < slots.size()) {
                packRecord(i, slot(i));
                i++;
            }
        }
        finishPacket();
    }

    private void startPacket(int index) {
        finishPacket();
        openPacket(index);
    }

    private void openPacket(int index) {
        bytes.skipBytes(Packets.MAX_HEADER_BYTES);
        builder.begin(bytes, basis.lag, basis.span);
        first = index;
    }

    private void finishPacket() {
        if (builder.count() > 0) {
            long start = builder.finish(bytes);
            packets.add(start << 16 | (bytes.bytes() - start));
            packets.add((long) first << 32 | last);
            totalBytes += Packets.MAX_HEADER_BYTES + bytes.bytes() - start;
        }
    }
}
