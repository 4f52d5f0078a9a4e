package io.shadowring.replica;

import io.shadowring.layout.ActorReader;
import io.shadowring.layout.Cmd;
import io.shadowring.offheap.LongMultiMap;
import io.shadowring.offheap.Memory;
import io.shadowring.offheap.Pool;
import io.shadowring.offheap.RowTable;
import io.shadowring.wire.Handles;
import io.shadowring.wire.LayoutFormat;
import io.shadowring.wire.RowFormat;
import io.shadowring.wire.ValueCodec;

/** Who refers to each slot on a replica, so that a spawn or a despawn finds its referrers without a search. */
final class References {
    private static final int HOLDER = LongMultiMap.EXTRA;
    private static final int ITEM = HOLDER + 8;
    private static final int CMD = ITEM + 8;
    private static final long MIX = 0x9E3779B97F4A7C15L;

    /** The target's slot to its handle, with the place that holds it. */
    private final LongMultiMap byTarget;
    /** A hash of that place to the node above. */
    private final LongMultiMap byPlace;

    References(Pool pool) {
        byTarget = new LongMultiMap(pool, 24);
        byPlace = new LongMultiMap(pool, 0);
    }

    boolean isEmpty() {
        return byTarget.isEmpty();
    }

    /** The first node that refers to a target's slot; its value is the handle it holds. */
    long first(long target) {
        return byTarget.first(Handles.slot(target));
    }

    /** The row of the actor that holds a reference. */
    static long holder(long node) {
        return Memory.getLong(node + HOLDER);
    }

    static long item(long node) {
        return Memory.getLong(node + ITEM);
    }

    static int cmd(long node) {
        return Memory.getInt(node + CMD);
    }

    void set(long holder, Cmd cmd, long item, long target) {
        long place = (((holder * MIX + cmd.id()) * MIX + item) * MIX) >>> 1;
        for (long link = byPlace.first(place); link != 0; link = LongMultiMap.next(link)) {
            long node = LongMultiMap.value(link);
            if (holder(node) == holder && item(node) == item && cmd(node) == cmd.id()) {
                byTarget.remove(node);
                byPlace.remove(link);
                break;
            }
        }
        if (target != ActorReader.NO_ACTOR) {
            long node = byTarget.add(Handles.slot(target), target);
            Memory.putLong(node + HOLDER, holder);
            Memory.putLong(node + ITEM, item);
            Memory.putInt(node + CMD, cmd.id());
            byPlace.add(place, node);
        }
    }

    /** Drops every reference of an actor and its items. */
    void dropActor(long holder, LayoutFormat format) {
        dropRow(holder, format.row, holder, ActorReader.NO_ITEM);
        for (Cmd collection : format.row.collections) {
            long table = holder + collection.offset();
            for (int i = 0; i < RowTable.used(table) && !isEmpty(); i++) {
                long entry =
                        RowTable.block(table) + (long) i * collection.items().itemBytes();
                if (RowTable.id(entry) >= 0) {
                    dropRow(holder, format.items(collection), entry + RowTable.ROW, RowTable.id(entry));
                }
            }
        }
    }

    void dropRow(long holder, RowFormat format, long row, long item) {
        for (Cmd cmd : format.references) {
            if (ValueCodec.load(cmd, row) != ActorReader.NO_ACTOR) {
                set(holder, cmd, item, ActorReader.NO_ACTOR);
            }
        }
    }
}
