package io.shadowring.replica;

import io.shadowring.layout.Cmd;
import io.shadowring.layout.Kind;
import io.shadowring.offheap.BitReader;
import io.shadowring.offheap.RowTable;
import io.shadowring.wire.Packets;
import io.shadowring.wire.RowCodec;
import io.shadowring.wire.RowFormat;

/** Checks a collection's part of a record and turns it into {@link Steps}. The server's ItemEncoder writes it. */
final class ItemDecoder {
    /** The row of an actor whose record is too old to show: its items are read and discarded. */
    static final long UNKNOWN = 0;

    private final Steps steps;
    private final RowCodec rows;

    ItemDecoder(Steps steps, RowCodec rows) {
        this.steps = steps;
        this.rows = rows;
    }

    /** Removes every item. */
    void clear(Cmd collection, RowFormat items, long row) {
        if (row != UNKNOWN) {
            removeBetween(collection, items, row + collection.offset(), -1, Long.MAX_VALUE);
        }
    }

    void read(BitReader in, Cmd collection, RowFormat items, long row) {
        boolean array = collection.kind() == Kind.ARRAY;
        boolean whole = in.getBit();
        long length = array ? in.getSized() : Packets.COUNTER_LIMIT;
        long count = in.getGolomb(0, Integer.MAX_VALUE);
        long table = row + collection.offset();
        int stride = items.shape.itemBytes();
        long size = row == UNKNOWN ? 0 : RowTable.size(table);
        long lastHeld = row == UNKNOWN ? -1 : RowTable.lastId(table, stride);
        long id = -1;
        for (; count > 0 && !in.failed() && steps.isWithinLimit(); count--) {
            long before = id;
            id += 1 + in.getGolomb(0, Packets.COUNTER_LIMIT - 1);
            boolean present = array || in.getBit();
            boolean held = row != UNKNOWN && RowTable.find(table, stride, id) != 0;
            // New items are only ever appended.
            if (id >= length || (present && !held && id <= lastHeld) || (array && whole && id != before + 1)) {
                in.fail();
                return;
            }
            if (whole && row != UNKNOWN) {
                size -= removeBetween(collection, items, table, before, id);
            }
            if (present) {
                long start = steps.size();
                long step = steps.add(held ? Steps.ITEM_CHANGED : Steps.ITEM_ADDED, id, 0, collection.id(), items);
                Steps.setMask(step, items.allMask);
                rows.readWhole(in, items, Steps.row(step));
                size += held ? 0 : 1;
                steps.truncate(row == UNKNOWN ? start : steps.size());
            } else if (held) {
                remove(collection, items, id);
                size--;
            }
        }
        if (row == UNKNOWN || in.failed() || count > 0) {
            return;
        }
        if (whole || array) {
            size -= removeBetween(collection, items, table, whole ? id : Math.max(0, length) - 1, Long.MAX_VALUE);
        }
        if (size > collection.max() || (array && size != length)) {
            in.fail();
        }
    }

    private int removeBetween(Cmd collection, RowFormat items, long table, long after, long before) {
        int stride = items.shape.itemBytes();
        int removed = 0;
        for (long id = RowTable.nextId(table, stride, after);
                id >= 0 && id < before;
                id = RowTable.nextId(table, stride, id)) {
            remove(collection, items, id);
            removed++;
        }
        return removed;
    }

    private void remove(Cmd collection, RowFormat items, long id) {
        Steps.setMask(steps.add(Steps.ITEM_REMOVED, id, 0, collection.id(), items), items.allMask);
    }
}
