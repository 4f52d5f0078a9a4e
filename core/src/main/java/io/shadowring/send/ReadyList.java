package io.shadowring.send;

import io.shadowring.offheap.Bitset;
import io.shadowring.offheap.LongList;
import io.shadowring.offheap.Pool;
import io.shadowring.offheap.Prefetch;
import io.shadowring.store.MoveLog;
import io.shadowring.store.Store;

/** A list of slots, and the search for those of their records that can be copied as they are. A sender owns it. */
abstract sealed class ReadyList permits Batch, ReadyTable {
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

    ReadyList(Store store, Pool pool, Records records, PacketBuilder builder, Basis basis) {
        this.store = store;
        this.records = records;
        this.builder = builder;
        this.basis = basis;
        slots = new LongList(pool);
        others = new LongList(pool);
    }

    /** The record of a slot if packing it needs nothing else done, otherwise a negative number. */
    abstract long plainRecord(int slot);

    final int slot(int index) {
        return (int) slots.get(index);
    }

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

    /** Readies the slots that are ready in another list with the same basis. */
    final void copyReady(ReadyList source) {
        LongList ready = source.slots;
        for (int i = 0, from = 0, end = ready.size(); i < slots.size(); i++) {
            int slot = slot(i);
            while (from < end && (int) ready.get(from) < slot) {
                from++;
            }
            if (from < end && (int) ready.get(from) == slot) {
                slots.set(i, ready.get(from++));
            }
        }
    }

    /** Has the slot at an index go to {@link Batch#packRecord}, even if it is ready. */
    final void unready(int index) {
        slots.set(index, slot(index));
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
}
