package io.shadowring.send;

import io.shadowring.interest.View;
import io.shadowring.offheap.Bitset;
import io.shadowring.offheap.LongList;
import io.shadowring.offheap.Pool;
import io.shadowring.store.Store;

/**
 * A tick's changes to the common view as finished packets, for every connection with one last pass and one basis. A
 * connection with no exception among a packet's slots is handed that packet as it is. A sender owns it.
 */
final class Broadcast extends Batch {
    /** Changed slots that are in no packet: too large, overtaken, or now of a layout that is not shared. */
    final LongList leftOut;
    /** The note of each packet. */
    final LongList ranges;

    private long lastPass;

    Broadcast(Store store, Pool pool, Records records, PacketBuilder builder) {
        super(store, pool, records, builder, new Basis());
        leftOut = new LongList(pool);
        ranges = new LongList(pool);
    }

    boolean isFor(long wantedLastPass, Basis wanted) {
        return lastPass == wantedLastPass && basis.isSame(wanted);
    }

    void build(long newLastPass, Basis wanted, Bitset changed) {
        lastPass = newLastPass;
        basis.copyFrom(wanted);
        changed.listInto(slots);
        findMoves(changed);
        findRecords(true, Long.MAX_VALUE);
        pack(Long.MAX_VALUE);
        ranges.clear();
        for (int packet = 0; packet < count(); packet++) {
            ranges.add(InFlight.noteOf(InFlight.RANGE, slot(firstIndex(packet)), slot(lastIndex(packet))));
        }
    }

    int firstSlot(int packet) {
        return InFlight.first(ranges.get(packet));
    }

    int lastSlot(int packet) {
        return InFlight.second(ranges.get(packet));
    }

    @Override
    void clear() {
        super.clear();
        leftOut.clear();
    }

    @Override
    long plainRecord(int slot) {
        long record = records.resolve(slot, View.FOLLOWS, basis);
        return isShared(slot, record) ? record : Records.OVERTAKEN;
    }

    @Override
    void packRecord(int index, int slot) {
        long record = records.resolve(slot, View.FOLLOWS, basis);
        if (isShared(slot, record)) {
            add(index, slot, records.kind(record, false), 0, record);
        } else {
            leftOut.add(slot);
        }
    }

    private boolean isShared(int slot, long record) {
        return record != Records.OVERTAKEN
                && !builder.isOversize(records.bits(record))
                && (record < 0 || store.format(store.slots.entry(slot)).shareable);
    }
}
