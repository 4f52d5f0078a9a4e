package io.shadowring.send;

import io.shadowring.layout.Cmd;
import io.shadowring.layout.Kind;
import io.shadowring.offheap.BitWriter;
import io.shadowring.offheap.LongList;
import io.shadowring.offheap.Memory;
import io.shadowring.offheap.Pool;
import io.shadowring.offheap.RowTable;
import io.shadowring.store.Journal;
import io.shadowring.store.Slots;
import io.shadowring.wire.RowCodec;
import io.shadowring.wire.RowFormat;

/** Writes a collection's changes since a baseline, from its shadow. A sender owns it; the replica's ItemDecoder reads. */
final class ItemEncoder {
    private final RowCodec rows;
    private final LongList ids;

    ItemEncoder(RowCodec rows, Pool pool) {
        this.rows = rows;
        ids = new LongList(pool);
    }

    /** Returns false if a commit after {@code tick} is changing the actor. */
    boolean write(BitWriter out, Cmd collection, RowFormat items, long entry, long shadow, long baseline, long tick) {
        long table = shadow + collection.offset();
        long block = RowTable.block(table);
        int used = RowTable.used(table);
        int size = RowTable.size(table);
        long journal = Journal.block(table);
        int journalSize = Journal.size(table);
        boolean whole = baseline == Cursors.NO_BASELINE || baseline < Journal.lost(table);
        if (!Slots.validate(entry, tick)) {
            return false;
        }
        int stride = items.shape.itemBytes();
        ids.clear();
        if (whole) {
            for (int i = 0; i < used; i++) {
                long id = RowTable.id(block + (long) i * stride);
                if (id >= 0) {
                    ids.add(id);
                }
            }
        } else {
            for (int i = journalSize - 2; i >= 0 && Journal.get(journal, i) > baseline; i -= 2) {
                long id = Journal.get(journal, i + 1);
                long item = RowTable.find(block, used, stride, id);
                if (id < 0 || (item != 0 && Memory.getLong(item + RowTable.MARK) == Journal.get(journal, i))) {
                    ids.add(id < 0 ? ~id : id);
                }
            }
            ids.sort();
        }
        out.putBit(whole);
        if (collection.kind() == Kind.ARRAY) {
            out.putSized(size);
        }
        out.putGolomb(ids.size(), 0);
        long next = 0;
        for (int i = 0; i < ids.size(); i++) {
            long item = RowTable.find(block, used, stride, ids.get(i));
            out.putGolomb(ids.get(i) - next, 0);
            next = ids.get(i) + 1;
            if (collection.kind() == Kind.KEYED) {
                out.putBit(item != 0);
            }
            if (item != 0) {
                rows.writeWhole(out, items, item + RowTable.ROW);
            }
        }
        return true;
    }
}
