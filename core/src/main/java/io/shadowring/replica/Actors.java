package io.shadowring.replica;

import io.shadowring.layout.Cmd;
import io.shadowring.offheap.Fifo;
import io.shadowring.offheap.LongList;
import io.shadowring.offheap.Memory;
import io.shadowring.offheap.Pool;
import io.shadowring.offheap.RowTable;
import io.shadowring.offheap.SparseLongs;
import io.shadowring.wire.Handles;
import io.shadowring.wire.LayoutFormat;

/**
 * A replica's actors by slot, and the slots emptied so lately that a late packet could revive their tenants. An actor is
 * named by the address of its row, which has a header before it, and after it its baselines and its <em>floor</em>, the tick up to which records are of a tenant that has gone.
 */
final class Actors {

    private static final int HANDLE = -32;
    /** The tick of the newest record applied. */
    private static final int TICK = -24;
    /** The tick of the oldest. */
    private static final int SINCE = -16;

    private static final int LAYOUT = -8;
    private static final int INDEX = -4;
    private static final int HEADER = 32;
    /** This much of a row shares a cache line with its header. */
    static final int NEAR_BYTES = Pool.LINE - HEADER;

    /** Where in an entry the layout is, above any address. */
    private static final int LAYOUT_SHIFT = 51;

    final LayoutFormat[] formats;

    private final Pool pool;
    /** Each slot's <em>entry</em>: its tenant's row and layout, or the inverted tick at which it was empty, or 0. */
    private final SparseLongs slots;

    private final LongList rows;
    /** The tick and slot of each removal. */
    private final Fifo removals;

    Actors(LayoutFormat[] formats, Pool pool) {
        this.formats = formats;
        this.pool = pool;
        slots = new SparseLongs(pool);
        rows = new LongList(pool);
        removals = new Fifo(pool, 2 * Long.BYTES, 0);
    }

    int count() {
        return rows.size();
    }

    long rowAt(int index) {
        return rows.get(index);
    }

    /** A slot's entry, for {@link #row}, {@link #floor} and {@link #knownAt}. */
    long entry(int slot) {
        return slots.get(slot);
    }

    /** The same, for the records of a packet. */
    long nextEntry(int slot) {
        return slots.getInSequence(slot);
    }

    /** The row of the actor with a handle, or 0. */
    long find(long actor) {
        long row = row(entry(Handles.slot(actor)));
        return row != 0 && handle(row) == actor ? row : 0;
    }

    static long row(long entry) {
        return entry > 0 ? entry & ((1L << LAYOUT_SHIFT) - 1) : 0;
    }

    /** The layout of an entry's tenant, so that a record can be read before its row has reached the cache. */
    static int layout(long entry) {
        return (int) (entry >>> LAYOUT_SHIFT);
    }

    long floor(long entry) {
        return entry > 0 ? Memory.getLong(floorAt(row(entry), formats[layout(entry)])) : ~entry;
    }

    /** The newest tick at which the slot's state is known, or -1. */
    static long knownAt(long entry) {
        return row(entry) == 0 ? ~entry : tick(row(entry));
    }

    static long handle(long row) {
        return Memory.getLong(row + HANDLE);
    }

    static int index(long row) {
        return Memory.getInt(row + INDEX);
    }

    static long tick(long row) {
        return Memory.getLong(row + TICK);
    }

    static void setTick(long row, long tick) {
        Memory.putLong(row + TICK, tick);
    }

    static long since(long row) {
        return Memory.getLong(row + SINCE);
    }

    static void setSince(long row, long tick) {
        Memory.putLong(row + SINCE, tick);
    }

    LayoutFormat format(long row) {
        return formats[Memory.getInt(row + LAYOUT)];
    }

    static long baselines(long row, LayoutFormat format) {
        return row + format.row.rowBytes;
    }

    /** The cells that have an actor's whole numbers as of a tick, or 0 if those are not held. */
    static long asOf(long row, LayoutFormat format, long tick) {
        if (tick >= tick(row)) {
            return row;
        }
        long history = baselines(row, format);
        return tick >= since(row) && Baselines.reaches(history, tick)
                ? Baselines.asOf(history, format.row.cellBytes, tick, row)
                : 0;
    }

    /** Puts an actor with default values in an empty slot. */
    long add(long handle, LayoutFormat format, long tick) {
        long row = pool.allocate(blockBytes(format)) + HEADER;
        Memory.putLong(row + HANDLE, handle);
        setSince(row, tick);
        Memory.putInt(row + LAYOUT, format.index);
        Memory.putInt(row + INDEX, rows.size());
        format.row.reset(row);
        Memory.zero(baselines(row, format), Baselines.BYTES);
        rows.add(row);
        Memory.putLong(floorAt(row, format), floor(entry(Handles.slot(handle))));
        slots.set(Handles.slot(handle), (long) format.index << LAYOUT_SHIFT | row);
        return row;
    }

    /** Notes that a slot was empty at a tick. Its tenant's row stays readable until it is {@link #free freed}. */
    void vacate(int slot, long tick) {
        long row = row(entry(slot));
        if (row != 0) {
            int index = index(row);
            long last = rows.get(rows.size() - 1);
            rows.set(index, last);
            Memory.putInt(last + INDEX, index);
            rows.truncate(rows.size() - 1);
        }
        slots.set(slot, ~tick);
        long removal = removals.add();
        Memory.putLong(removal, tick);
        Memory.putLong(removal + Long.BYTES, slot);
    }

    void free(long row) {
        LayoutFormat format = format(row);
        for (Cmd collection : format.row.collections) {
            RowTable.release(pool, row + collection.offset(), collection.items().itemBytes());
        }
        Baselines.release(pool, baselines(row, format), format.row.cellBytes);
        pool.free(row - HEADER, blockBytes(format));
    }

    /** Forgets the slots that have been empty since before a tick. */
    void forgetRemovalsBefore(long tick) {
        for (;
                !removals.isEmpty() && Memory.getLong(removals.at(removals.head())) < tick;
                removals.dropTo(removals.head() + 1)) {
            int slot = (int) Memory.getLong(removals.at(removals.head()) + Long.BYTES);
            if (row(entry(slot)) == 0 && floor(entry(slot)) < tick) {
                slots.set(slot, 0);
            }
        }
    }

    private static long floorAt(long row, LayoutFormat format) {
        return baselines(row, format) + Baselines.BYTES;
    }

    private static long blockBytes(LayoutFormat format) {
        return (long) HEADER + format.row.rowBytes + Baselines.BYTES + Long.BYTES;
    }
}
