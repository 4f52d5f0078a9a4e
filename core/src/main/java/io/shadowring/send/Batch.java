package io.shadowring.send;

import io.shadowring.offheap.BitWriter;
import io.shadowring.offheap.Bitset;
import io.shadowring.offheap.LongList;
import io.shadowring.offheap.Pool;
import io.shadowring.offheap.Prefetch;
import io.shadowring.store.MoveLog;
import io.shadowring.store.Store;
import io.shadowring.wire.Packets;

/**
 * The records of a set of slots, packed into finished and validated packets. Packing changes nothing else, so a batch that
 * turns out too large is just dropped. Most records are only copied; a subclass says what becomes of the other slots.
 * A sender owns it.
 */
abstract sealed class Batch permits Broadcast, OwnBatch {
    final Store store;
    final Records records;
    final PacketBuilder builder;
    /**
     * The slots, ascending, each in the low half of its long. If a slot's record is <em>ready</em>, a short update that needs
     * nothing but copying, the high half is its offset shifted up by a bit for whether it is in the records or the log.
     */
    final LongList slots;

    final Basis basis;

    final Prefetch prefetch = new Prefetch();

    /** The indices of the slots that are not moves. */
    private final LongList others;

    private final BitWriter bytes;
    /** For each packet, its body's offset and length, and then the indices of its first and last slot. */
    private final LongList packets;

    private long totalBytes;
    private int first;
    private int last;

    Batch(Store store, Pool pool, Records records, PacketBuilder builder, Basis basis) {
        this.store = store;
        this.records = records;
        this.builder = builder;
        this.basis = basis;
        slots = new LongList(pool);
        others = new LongList(pool);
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

    /** The same, for some of the packets. */
    final long bytes(int from, int to) {
        return from == to ? 0 : body(to - 1) + length(to - 1) - body(from) + Packets.MAX_HEADER_BYTES;
    }

    final int slot(int index) {
        return (int) slots.get(index);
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

    /** The record of a slot if packing it needs nothing else done, otherwise a negative number. */
    abstract long plainRecord(int slot);

    /** Readies the moves. The slots in a set count only if they are common; the reader sees the rest. */
    final void findMoves(Bitset ifCommon) {
        MoveLog log = store.moves;
        long baseline = basis.baseline;
        int size = slots.size();
        if (store.isLarge()) {
            long touched = 0;
            for (int i = 0; i < Math.min(size, Prefetch.BATCH); i++) {
                touched += log.touch(slot(i));
            }
            prefetch.keep(touched);
        }
        others.resize(size + 1);
        int count = 0;
        for (int i = 0; i < size; i++) {
            int slot = slot(i);
            long offset = log.find(slot, baseline, ~ifCommon.word(slot >>> 6) >>> slot);
            slots.set(i, offset << 33 | slot);
            others.set(count, i);
            count += (int) ((offset - 1) >>> 63);
        }
        others.truncate(count);
    }

    /** Readies what it can of the slots that {@link #findMoves} left, but not many more than would fill some bytes. */
    final void findRecords(boolean cold, long mostBytes) {
        long bits = 0;
        for (int from = 0; from < others.size() && bits / Byte.SIZE <= mostBytes; from += Prefetch.BATCH) {
            int to = Math.min(others.size(), from + Prefetch.BATCH);
            if (cold) {
                readAhead(from, to);
            }
            for (int i = from; i < to; i++) {
                int index = (int) others.get(i);
                long record = plainRecord(slot(index));
                bits += records.bits(record);
                if (record >= 0 && record < 1 << 30 && records.isShortUpdate(record)) {
                    slots.set(index, Records.offset(record) << 33 | 1L << 32 | slot(index));
                }
            }
        }
    }

    /** Has the slot at an index go to {@link #packRecord}, even if it is ready. */
    final void unready(int index) {
        slots.set(index, slot(index));
    }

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

    /** There are two rounds, since the first has the addresses for the second. */
    private void readAhead(int from, int to) {
        long touched = 0;
        for (int i = from; i < to; i++) {
            touched += records.touchSlot(slot((int) others.get(i)));
        }
        for (int i = from; i < to; i++) {
            touched += records.touchRecord(slot((int) others.get(i)), basis.baseline);
        }
        prefetch.keep(touched);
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
