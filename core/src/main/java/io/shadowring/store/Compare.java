package io.shadowring.store;

import io.shadowring.layout.Cmd;
import io.shadowring.offheap.LongList;
import io.shadowring.offheap.Memory;
import io.shadowring.offheap.Pool;
import io.shadowring.wire.Baselines;
import io.shadowring.wire.LayoutFormat;
import io.shadowring.wire.RowCodec;
import io.shadowring.wire.RowFormat;
import io.shadowring.wire.ValueCodec;
import java.lang.invoke.VarHandle;

/** The part of a commit that moves marked actors from live state to the shadow. The game thread owns it. */
public final class Compare {
    /** Actors with any of these flags skip no compare and are stamped whether or not a cell differs. */
    private static final int SPECIAL = Slots.NEW | Slots.DYING | Slots.URGENT;

    private final Store store;
    private final LiveState live;
    private final Pool pool;
    private final ItemCompare items;
    /** Each stamped slot, then the mask of its differing cells. */
    private final LongList work;

    private final LongList moved;
    private final long[] changelist = new long[LayoutFormat.MAX_WORDS];
    private long tick;

    public Compare(Store store, LiveState live) {
        this.store = store;
        this.live = live;
        pool = store.pool;
        items = new ItemCompare(pool);
        work = new LongList(pool);
        moved = new LongList(pool);
    }

    /** The slots whose position has changed since their reader last cleared the list. */
    public LongList moved() {
        return moved;
    }

    /** Compares every marked actor that is due. */
    public void run(long newTick) {
        tick = newTick;
        work.clear();
        for (int word = 0, words = (store.slots.used() + 63) >>> 6; word < words; word++) {
            long marked = Memory.getLong(live.dirtyWord(word));
            if (marked != 0) {
                Memory.putLong(live.dirtyWord(word), 0);
                for (; marked != 0; marked &= marked - 1) {
                    inspect(word << 6 | Long.numberOfTrailingZeros(marked), false);
                }
            }
        }
        applyWork();
        live.committed();
    }

    /** Compares an actor now if its send interval held it back, so that a new reader gets no value already erased. */
    public void flush(int slot) {
        long marked = Memory.getLong(live.dirtyWord(slot >>> 6));
        if ((marked >>> slot & 1) != 0) {
            Memory.putLong(live.dirtyWord(slot >>> 6), marked & ~(1L << slot));
            work.clear();
            inspect(slot, true);
            applyWork();
        }
    }

    /** Commits whether an actor is common. The slot must have been flagged before this commit. */
    public void setCommon(int slot, boolean common) {
        long entry = store.slots.entry(slot);
        int flags = Slots.committedFlags(entry);
        if (common != ((flags & Slots.COMMON) != 0)) {
            int absent = Slots.is(entry, Slots.DYING) ? Slots.DESTROYED : 0;
            Slots.setCommittedFlags(entry, Slots.PRESENT | (common ? Slots.COMMON : absent));
            store.common.set(slot, common);
            markCommon(slot, entry);
            if (common) {
                Slots.setSince(entry, tick);
                store.openChanges.at(tick).set(slot);
            }
        }
    }

    /** Frees a despawned actor's block and slot. */
    public void release(int slot) {
        long entry = store.slots.entry(slot);
        if (Slots.stamp(entry) != tick) {
            Slots.stamp(entry, tick);
            VarHandle.releaseFence();
        }
        ActorFormat format = store.format(entry);
        long block = LiveState.liveRow(entry);
        Slots.setCommittedFlags(entry, Slots.committedFlags(entry) & Slots.DESTROYED);
        for (Cmd collection : format.row.collections) {
            ItemCompare.release(pool, collection, block);
            ItemCompare.release(pool, collection, block + format.shadowOffset);
        }
        Baselines.release(pool, block + format.baselinesOffset, format.row.cellBytes);
        pool.free(block, format.blockBytes);
        store.slots.release(slot);
    }

    /** Reads only, but for the stamp, so that one fence serves the whole commit and cache misses overlap. */
    private void inspect(int slot, boolean due) {
        long entry = store.slots.entry(slot);
        ActorFormat format = store.format(entry);
        if (format.sendInterval > 1 && !due && !Slots.is(entry, SPECIAL) && (tick + slot) % format.sendInterval != 0) {
            live.mark(slot);
            return;
        }
        long block = LiveState.liveRow(entry);
        int start = work.size();
        work.add(slot);
        long any = Slots.gameFlags(entry) & (SPECIAL | Slots.TAIL_DIRTY);
        for (int word = 0; word < format.row.words; word++) {
            long cells = format.row.differingCells(block, block + format.shadowOffset, word);
            work.add(cells);
            any |= cells;
        }
        if (any == 0) {
            work.truncate(start);
        } else {
            Slots.stamp(entry, tick);
        }
    }

    private void applyWork() {
        VarHandle.releaseFence();
        for (int i = 0; i < work.size(); ) {
            int slot = (int) work.get(i++);
            long entry = store.slots.entry(slot);
            ActorFormat format = store.format(entry);
            for (int word = 0; word < format.row.words; word++) {
                changelist[word] = work.get(i++);
            }
            apply(slot, entry, format, LiveState.liveRow(entry));
        }
    }

    private void apply(int slot, long entry, ActorFormat format, long block) {
        RowFormat row = format.row;
        long shadow = block + format.shadowOffset;
        int flags = Slots.gameFlags(entry);
        if (flags != 0) {
            applyFlags(slot, entry, format, block, flags);
        }
        if ((flags & Slots.NEW) == 0 && RowCodec.hasWholes(row, changelist)) {
            Baselines.push(pool, block + format.baselinesOffset, row.cellBytes, tick, shadow);
        }
        if ((flags & Slots.SWITCHED) == 0) {
            Memory.copy(block, shadow, row.cellBytes);
        } else {
            copyChangedCells(row, block, shadow);
        }
        for (ChangelistRing section : format.sections) {
            if (section.push(entry, block, tick, changelist)) {
                (section.open ? store.openChanges : store.restrictedChanges)
                        .at(tick)
                        .set(slot);
                if (section.common && (Slots.committedFlags(entry) & Slots.COMMON) != 0) {
                    markCommon(slot, entry);
                }
            }
        }
        Cmd x = format.x;
        Cmd y = format.y;
        if (x != null
                && y != null
                && ((flags & Slots.NEW) != 0 || RowFormat.has(changelist, x) || RowFormat.has(changelist, y))) {
            Slots.setPosition(entry, (float) x.toDouble(ValueCodec.load(x, shadow)), (float)
                    y.toDouble(ValueCodec.load(y, shadow)));
            moved.add(slot);
        }
    }

    private void applyFlags(int slot, long entry, ActorFormat format, long block, int flags) {
        RowFormat row = format.row;
        long wasInactive = block + format.inactiveOffset;
        long nowInactive = wasInactive + (long) Long.BYTES * row.words;
        if ((flags & Slots.NEW) != 0) {
            Slots.setCommittedFlags(entry, Slots.committedFlags(entry) | Slots.PRESENT);
            Slots.setSince(entry, tick);
            store.openChanges.at(tick).set(slot);
        }
        // A parent is skipped only if it is off on both sides of this commit; for now, wasInactive holds those.
        for (int word = 0; word < row.words; word++) {
            long at = (long) Long.BYTES * word;
            long skipped = Memory.getLong(wasInactive + at) & Memory.getLong(nowInactive + at);
            Memory.putLong(wasInactive + at, skipped);
            changelist[word] &= ~skipped;
        }
        if ((flags & Slots.TAIL_DIRTY) != 0) {
            compareTail(format, block, wasInactive);
        }
        Memory.copy(nowInactive, wasInactive, (long) Long.BYTES * row.words);
        Slots.setGameFlags(entry, flags & ~(Slots.NEW | Slots.URGENT | Slots.TAIL_DIRTY));
    }

    private void compareTail(ActorFormat format, long block, long skipped) {
        for (Cmd run : format.row.byteRuns) {
            if (!isIn(skipped, run) && !ValueCodec.equal(run, block, block + format.shadowOffset)) {
                ValueCodec.copyBytes(run, block, block + format.shadowOffset);
                RowFormat.add(changelist, run);
            }
        }
        for (Cmd collection : format.row.collections) {
            if (!isIn(skipped, collection) && items.compare(format, collection, block, tick)) {
                RowFormat.add(changelist, collection);
            }
        }
    }

    private void copyChangedCells(RowFormat row, long block, long shadow) {
        for (int word = 0; word < row.words; word++) {
            for (long cells = changelist[word]; cells != 0; cells &= cells - 1) {
                Cmd cmd = row.cmdAtCell[word << 6 | Long.numberOfTrailingZeros(cells)];
                if (cmd.kind().isScalar()) {
                    ValueCodec.store(cmd, shadow, ValueCodec.load(cmd, block));
                }
            }
        }
    }

    private void markCommon(int slot, long entry) {
        store.commonChanges.at(tick).set(slot);
        Slots.setCommonChanged(entry, tick);
    }

    private static boolean isIn(long mask, Cmd cmd) {
        return (Memory.getLong(mask + (long) Long.BYTES * (cmd.cell() >>> 6)) >>> cmd.cell() & 1) != 0;
    }
}
