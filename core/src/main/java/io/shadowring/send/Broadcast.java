package io.shadowring.send;

import io.shadowring.interest.View;
import io.shadowring.offheap.BitWriter;
import io.shadowring.offheap.Bitset;
import io.shadowring.offheap.LongList;
import io.shadowring.offheap.Pool;
import io.shadowring.offheap.Prefetch;
import io.shadowring.store.Slots;
import io.shadowring.store.Store;
import io.shadowring.wire.Packets;

/**
 * A tick's changes to the common view as finished packets, for every connection with one last pass and one horizon. A
 * connection with no exception among a packet's slots is handed that packet as it is. A sender owns it.
 */
final class Broadcast {
    /** Changed slots that are in no packet: too large, overtaken, or now of a layout that is not shared. */
    final LongList leftOut;

    private final Store store;
    private final Records records;
    private final PacketBuilder builder;
    private final LongList slots;
    private final Moves moves;
    private final BitWriter bytes;
    /** For each packet, its body's offset and length, and then its first and last slot. */
    private final LongList packets;

    private long tick = -1;
    private long lastPass;
    private long horizon;
    private int span;

    private int first;
    private int last;

    Broadcast(Store store, Pool pool, Records records, PacketBuilder builder, Moves moves, LongList scratch) {
        this.moves = moves;
        this.store = store;
        this.records = records;
        this.builder = builder;
        slots = scratch;
        leftOut = new LongList(pool);
        bytes = new BitWriter(pool);
        packets = new LongList(pool);
    }

    boolean isFor(long now, Peer peer, int peerSpan) {
        return tick == now && lastPass == peer.lastPass && horizon == peer.horizon && span == peerSpan;
    }

    void build(long now, Peer peer, int peerSpan, Bitset changed) {
        tick = now;
        lastPass = peer.lastPass;
        horizon = peer.horizon;
        span = peerSpan;
        changed.listInto(slots);
        pack(true);
        // Moves were copied with no validation of their own, which is sound only if no later commit has begun.
        if (!store.validateNoCommitAfter(now)) {
            pack(false);
        }
    }

    private void pack(boolean direct) {
        leftOut.clear();
        packets.clear();
        bytes.rewind(0);
        first = -1;
        for (int from = 0; from < slots.size(); from += Prefetch.BATCH) {
            int to = Math.min(slots.size(), from + Prefetch.BATCH);
            moves.readAhead(slots, from, to);
            for (int i = from; i < to; i++) {
                i = direct && first >= 0 ? addMoves(i, to) : i;
                if (i < to) {
                    addRecord((int) slots.get(i));
                }
            }
        }
        finish();
    }

    /** Adds slots for as long as they are moves that fit, and returns the index at which it stopped. */
    private int addMoves(int from, int to) {
        int i = from;
        while (i < to && moves.add(bytes, (int) slots.get(i), Slots.COMMON, horizon)) {
            i++;
        }
        last = i > from ? (int) slots.get(i - 1) : last;
        return i;
    }

    private void addRecord(int slot) {
        long record = records.resolve(slot, View.FOLLOWS, horizon, span);
        long bits = records.bits(record);
        if (record == Records.OVERTAKEN
                || builder.isOversize(bits)
                || (record >= 0 && !store.format(store.slots.entry(slot)).shareable)) {
            leftOut.add(slot);
            return;
        }
        while (first < 0
                || !builder.add(bytes, slot, records.kind(record, false), 0, records.address(record, slot), bits)) {
            finish();
            bytes.skipBytes(Packets.MAX_HEADER_BYTES);
            builder.begin(bytes, RecordEncoder.lag(tick, horizon), span);
            first = slot;
        }
        last = slot;
    }

    int count() {
        return packets.size() / 2;
    }

    long body(int packet) {
        return bytes.at(packets.get(2 * packet) >>> 16);
    }

    int length(int packet) {
        return (int) packets.get(2 * packet) & 0xFFFF;
    }

    int firstSlot(int packet) {
        return (int) (packets.get(2 * packet + 1) >>> 32);
    }

    int lastSlot(int packet) {
        return (int) packets.get(2 * packet + 1);
    }

    private void finish() {
        if (first >= 0) {
            long start = builder.finish(bytes);
            packets.add(start << 16 | (bytes.bytes() - start));
            packets.add((long) first << 32 | last);
        }
    }
}
