package io.shadowring.wire;

import io.shadowring.layout.ActorReader;
import io.shadowring.layout.Cmd;
import io.shadowring.layout.RepLayout;
import io.shadowring.offheap.RowTable;

/** The checks on a caller's handles that server and replica share, so that both name a cause in the same words. */
public final class Misuse {
    private Misuse() {}

    public static IllegalArgumentException noActor(long actor, String where) {
        return new IllegalArgumentException(
                "stale or unknown handle, not in the " + where + ": actor=" + Handles.describe(actor));
    }

    public static IllegalStateException closed(String what) {
        return new IllegalStateException("the " + what + " is closed");
    }

    public static void requireLayout(Cmd cmd, RepLayout layout) {
        if (cmd.layoutId() != layout.id()) {
            throw new IllegalArgumentException(
                    "wrong layout: property=" + cmd.name() + " was not declared in layout=" + layout.name());
        }
    }

    /** The row that holds a cmd: the actor's own, or that of one of its items. */
    public static long rowOf(Cmd cmd, long actorRow, long item) {
        Cmd collection = cmd.collection();
        if ((collection == null) != (item == ActorReader.NO_ITEM)) {
            throw new IllegalArgumentException(
                    (collection == null ? "not a property of an item" : "a property of an item needs its index or id")
                            + ": property=" + cmd.name() + " item=" + item);
        }
        return collection == null ? actorRow : entryOf(collection, actorRow, item) + RowTable.ROW;
    }

    public static long entryOf(Cmd collection, long actorRow, long item) {
        long table = actorRow + collection.offset();
        long entry = RowTable.find(table, collection.items().itemBytes(), item);
        if (entry == 0) {
            throw new IllegalArgumentException(
                    "no such item: property=" + collection.name() + " item=" + item + " size=" + RowTable.size(table));
        }
        return entry;
    }
}
