package io.shadowring.send;

import io.shadowring.interest.View;
import io.shadowring.offheap.Bitset;
import io.shadowring.offheap.LongList;
import io.shadowring.offheap.Memory;
import io.shadowring.offheap.Pool;
import io.shadowring.store.Store;

/**
 * The ready record of each changed actor, for the connections that see different actors but have one last pass and one basis.
 * They then need one read for each record. It is made only once such connections have looked up as many records one by one
 * as it takes to make it, so it never costs more than it could have saved. A sender owns it.
 */
final class ReadyTable extends ReadyList {
    private final Pool pool;
    private final Bitset none;
    private long table;
    private long lastPass;
    /** How many more records are to be looked up before it is made, or -1 once it is. */
    private long patience;

    ReadyTable(Store store, Pool pool, Records records, PacketBuilder builder) {
        super(store, pool, records, builder, new Basis());
        this.pool = pool;
        none = new Bitset(pool, store.slots.capacity());
    }

    /**
     * Readies a list of slots that are among some changes, for a connection that sees them with no standing; or returns false,
     * having changed nothing, if there is no table for it.
     */
    boolean ready(LongList wanted, ChangesSince changes, long wantedLastPass, Basis wantedBasis) {
        if (basis.tick != wantedBasis.tick) {
            basis.copyFrom(wantedBasis);
            lastPass = wantedLastPass;
            patience = changes.open.count();
        }
        if (lastPass != wantedLastPass || !basis.isSame(wantedBasis)) {
            return false;
        }
        if (patience >= wanted.size()) {
            patience -= wanted.size();
            return false;
        }
        if (patience >= 0) {
            make(changes.open);
        }
        for (int i = 0; i < wanted.size(); i++) {
            long slot = wanted.get(i);
            wanted.set(i, (long) Memory.getInt(table + Integer.BYTES * slot) << Integer.SIZE | slot);
        }
        return true;
    }

    @Override
    long plainRecord(int slot) {
        long record = records.resolve(slot, View.SEES, basis);
        return builder.isOversize(records.bits(record)) ? Records.OVERTAKEN : record;
    }

    private void make(Bitset changed) {
        table = table != 0 ? table : pool.allocate((long) Integer.BYTES * store.slots.capacity());
        patience = -1;
        changed.listInto(slots);
        findMoves(none);
        findRecords(true, Long.MAX_VALUE);
        for (int i = 0; i < slots.size(); i++) {
            Memory.putInt(table + (long) Integer.BYTES * slot(i), (int) (slots.get(i) >>> Integer.SIZE));
        }
    }
}
