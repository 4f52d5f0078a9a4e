package io.shadowring.store;

import io.shadowring.layout.Cmd;
import io.shadowring.layout.Kind;
import io.shadowring.offheap.LongList;
import io.shadowring.offheap.Memory;
import io.shadowring.offheap.Pool;
import io.shadowring.offheap.RowTable;
import io.shadowring.wire.LayoutFormat;
import io.shadowring.wire.RowFormat;

/**
 * Brings a collection's shadow up to its live state, at the cost of the items that were edited. The game thread owns
 * it. A shadow entry's mark is the tick of its last change.
 */
final class ItemCompare {
    /** Removals remembered beyond the collection's size. A client that missed more is sent the whole collection. */
    private static final int SPARE_REMOVALS = 32;

    private final Pool pool;
    private final LongList edited;
    private final long[] mask = new long[LayoutFormat.MAX_WORDS];

    ItemCompare(Pool pool) {
        this.pool = pool;
        edited = new LongList(pool);
    }

    /** Returns whether anything differed. */
    boolean compare(ActorFormat format, Cmd collection, long block, long tick) {
        long live = block + collection.offset();
        long shadow = live + format.shadowOffset;
        int stride = collection.items().itemBytes();
        RowFormat items = format.wire.items(collection);
        takeEdited(live, shadow, stride);
        boolean changed = false;
        for (int i = 0; i < edited.size(); i++) {
            long id = edited.get(i);
            long from = RowTable.find(live, stride, id);
            long to = RowTable.find(shadow, stride, id);
            if (from != 0) {
                Memory.putLong(from + RowTable.MARK, 0);
                if (to == 0 || items.differences(from + RowTable.ROW, to + RowTable.ROW, mask)) {
                    to = to == 0 ? RowTable.append(pool, shadow, stride, id) : to;
                    items.copyValues(from + RowTable.ROW, to + RowTable.ROW);
                    Memory.putLong(to + RowTable.MARK, tick);
                    note(shadow, tick, id);
                    changed = true;
                }
            } else if (to != 0) {
                RowTable.remove(pool, shadow, stride, to);
                if (collection.kind() == Kind.KEYED) {
                    note(shadow, tick, ~id);
                    Memory.putLong(shadow + Journal.COUNTER, Memory.getLong(shadow + Journal.COUNTER) + 1);
                }
                changed = true;
            }
        }
        // Only removals make removals be forgotten, so that edits which a client could not read never age its history.
        long remembered = RowTable.size(shadow) + (long) SPARE_REMOVALS;
        long removals = Memory.getLong(shadow + Journal.COUNTER);
        if (removals > 2 * remembered) {
            compact(shadow, stride, removals - remembered);
        } else if (Journal.size(shadow) / 2 > removals + 2 * remembered) {
            compact(shadow, stride, 0);
        }
        return changed;
    }

    static void release(Pool pool, Cmd collection, long row) {
        Journal.release(pool, row + collection.offset());
        RowTable.release(pool, row + collection.offset(), collection.items().itemBytes());
    }

    /** Moves the edited ids to {@link #edited}, ascending, so that new items are appended in order. */
    private void takeEdited(long live, long shadow, int stride) {
        edited.clear();
        if (Journal.lost(live) == 0) {
            for (int i = 0; i < Journal.size(live); i++) {
                edited.add(Journal.get(Journal.block(live), i));
            }
        } else {
            addAll(shadow, stride);
            addAll(live, stride);
            Journal.setLost(live, 0);
        }
        Journal.truncate(pool, live, 0, RowTable.size(live));
        edited.sort();
    }

    private void addAll(long table, int stride) {
        for (int i = 0; i < RowTable.used(table); i++) {
            long id = RowTable.id(RowTable.block(table) + (long) i * stride);
            if (id >= 0) {
                edited.add(id);
            }
        }
    }

    private void note(long shadow, long tick, long id) {
        Journal.add(pool, shadow, tick);
        Journal.add(pool, shadow, id);
    }

    /** Keeps each item's last change, and all but a number of the oldest removals. */
    private void compact(long shadow, int stride, long forgotten) {
        long block = Journal.block(shadow);
        int size = Journal.size(shadow);
        long surplus = forgotten;
        Memory.putLong(shadow + Journal.COUNTER, Memory.getLong(shadow + Journal.COUNTER) - forgotten);
        int kept = 0;
        for (int i = 0; i < size; i += 2) {
            long tick = Journal.get(block, i);
            long id = Journal.get(block, i + 1);
            long entry = id < 0 ? 0 : RowTable.find(shadow, stride, id);
            if (id < 0 && surplus-- > 0) {
                Journal.setLost(shadow, tick);
            } else if (id < 0 || (entry != 0 && Memory.getLong(entry + RowTable.MARK) == tick)) {
                Journal.set(block, kept++, tick);
                Journal.set(block, kept++, id);
            }
        }
        Journal.truncate(pool, shadow, kept, 4 * RowTable.size(shadow));
    }
}
