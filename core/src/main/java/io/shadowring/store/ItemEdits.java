package io.shadowring.store;

import io.shadowring.layout.Cmd;
import io.shadowring.layout.Kind;
import io.shadowring.offheap.Memory;
import io.shadowring.offheap.Pool;
import io.shadowring.offheap.RowTable;
import io.shadowring.wire.Misuse;
import io.shadowring.wire.RowFormat;

/** Edits to a live collection, each noted in its journal. A live entry's mark says that its id is there already. */
final class ItemEdits {
    private ItemEdits() {}

    static long add(Pool pool, ActorFormat format, Cmd collection, long liveRow) {
        long table = liveRow + collection.offset();
        if (RowTable.size(table) >= collection.max()) {
            throw new IllegalStateException(
                    "the collection is full: property=" + collection.name() + " max=" + collection.max());
        }
        long id = RowTable.size(table);
        if (collection.kind() == Kind.KEYED) {
            id = Memory.getLong(table + Journal.COUNTER);
            Memory.putLong(table + Journal.COUNTER, id + 1);
        }
        long entry = RowTable.append(pool, table, collection.items().itemBytes(), id);
        format.wire.items(collection).reset(entry + RowTable.ROW);
        touch(pool, format, collection, liveRow, entry);
        return id;
    }

    static void remove(Pool pool, ActorFormat format, Cmd collection, long liveRow, long item) {
        long table = liveRow + collection.offset();
        int stride = collection.items().itemBytes();
        long entry = Misuse.entryOf(collection, liveRow, item);
        if (collection.kind() == Kind.ARRAY) {
            RowFormat items = format.wire.items(collection);
            for (long index = item + 1; index < RowTable.size(table); index++, entry += stride) {
                items.copyValues(entry + stride + RowTable.ROW, entry + RowTable.ROW);
                touch(pool, format, collection, liveRow, entry);
            }
        }
        touch(pool, format, collection, liveRow, entry);
        RowTable.remove(pool, table, stride, entry);
    }

    static void touch(Pool pool, ActorFormat format, Cmd collection, long liveRow, long entry) {
        long table = liveRow + collection.offset();
        if (Memory.getLong(entry + RowTable.MARK) != 0 || Journal.lost(table) != 0) {
            return;
        }
        Memory.putLong(entry + RowTable.MARK, 1);
        // Items that come and go between compares would grow the journal without end.
        if (Journal.size(table) > 2L * (RowTable.size(table) + RowTable.size(table + format.shadowOffset)) + 16) {
            Journal.setLost(table, 1);
        } else {
            Journal.add(pool, table, RowTable.id(entry));
        }
    }
}
