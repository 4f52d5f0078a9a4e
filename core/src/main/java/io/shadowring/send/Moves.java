package io.shadowring.send;

import io.shadowring.offheap.BitWriter;
import io.shadowring.offheap.LongList;
import io.shadowring.offheap.Prefetch;
import io.shadowring.store.ActorFormat;
import io.shadowring.store.Slots;
import io.shadowring.store.Store;
import io.shadowring.wire.RowCodec;

/**
 * Packs <em>moves</em>, records of nothing but floats, straight from the shadow. The shadow already holds their bits, so this
 * is cheaper than finding a shared copy, and senders repeat none of each other's work. A sender owns it.
 *
 * <p>Nothing here validates: check {@link Store#validateNoCommitAfter} before any of it is used.
 */
final class Moves {
    private final Store store;
    private final PacketBuilder builder;
    private final Prefetch prefetch = new Prefetch();
    // Neighbours mostly move alike, so the last move's code is kept.
    private int layout = -1;
    private long cells;
    private long code;
    private long bits;

    Moves(Store store, PacketBuilder builder) {
        this.store = store;
        this.builder = builder;
    }

    /** Reads the slots and shadows of part of a list, so that the cache misses overlap. */
    void readAhead(LongList slots, int from, int to) {
        long touched = 0;
        for (int i = from; i < to; i++) {
            touched += store.touchShadow((int) slots.get(i));
        }
        prefetch.keep(touched);
    }

    /** The length of a slot's record if it is a move and the slot has the committed flags, otherwise 0. */
    long bits(int slot, int flags, long baseline) {
        long entry = store.slots.entry(slot);
        return (Slots.committedFlags(entry) & flags) != 0 && isMove(entry, Slots.locator(entry), baseline) ? bits : 0;
    }

    /** Adds a slot's record to a packet, or returns false if it is no move or does not fit. */
    boolean add(BitWriter out, int slot, int flags, long baseline) {
        long entry = store.slots.entry(slot);
        long locator = Slots.locator(entry);
        return (Slots.committedFlags(entry) & flags) != 0
                && isMove(entry, locator, baseline)
                && builder.addMove(
                        out, slot, code, bits, Slots.block(locator) + store.formats[layout].shadowOffset, cells);
    }

    private boolean isMove(long entry, long locator, long baseline) {
        ActorFormat format = store.formats[Slots.layout(locator)];
        long moved = format.moveAfter(entry, baseline);
        if (moved != 0 && (moved != cells || Slots.layout(locator) != layout)) {
            layout = Slots.layout(locator);
            cells = moved;
            code = RowCodec.floatsCode(format.row, moved);
            bits = BitWriter.codeBits(code) + (long) Float.SIZE * Long.bitCount(moved);
        }
        return moved != 0;
    }
}
