package io.shadowring.store;

import io.shadowring.layout.Cmd;
import io.shadowring.offheap.Bitset;
import io.shadowring.offheap.LongList;
import io.shadowring.offheap.Memory;
import io.shadowring.offheap.Pool;
import io.shadowring.offheap.Prefetch;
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
    /** The marked slots of one batch. */
    private final LongList batch;
    /** Each stamped slot, then the mask of its differing cells. */
    private final LongList work;
    /** The places in that list of the actors that need their cold block. */
    private final LongList involved;

    private final Prefetch prefetch = new Prefetch();

    private final LongList moved;
    private final long[] changelist = new long[LayoutFormat.MAX_WORDS];
    private long tick;

    public Compare(Store store, LiveState live) {
        this.store = store;
        this.live = live;
        pool = store.pool;
        items = new ItemCompare(pool);
        batch = new LongList(pool);
        work = new LongList(pool);
        involved = new LongList(pool);
        moved = new LongList(pool);
    }

    /** The slots whose position has changed since their reader last cleared the list. */
    public LongList moved() {
        return moved;
    }

    /** Compares every marked actor that is due. */
    public void run(long newTick) {
        tick = newTick;
        for (int word = 0, words = (store.slots.used() + 63) >>> 6; word < words; word++) {
            long marked = Memory.getLong(live.dirtyWord(word));
            if (marked != 0) {
                Memory.putLong(live.dirtyWord(word), 0);
                for (; marked != 0; marked &= marked - 1) {
                    batch.add(word << 6 | Long.numberOfTrailingZeros(marked));
                }
                if (batch.size() >= Prefetch.BATCH) {
                    compareBatch(false);
                }
            }
        }
        compareBatch(false);
        live.committed();
    }

    /** Compares an actor now if its send interval held it back, so that a new reader gets no value already erased. */
    public void flush(int slot) {
        long marked = Memory.getLong(live.dirtyWord(slot >>> 6));
        if ((marked >>> slot & 1) != 0) {
            Memory.putLong(live.dirtyWord(slot >>> 6), marked & ~(1L << slot));
            batch.add(slot);
            compareBatch(true);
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
            store.commonChanges.at(tick).set(slot);
            store.slots.setCommonFlipped(entry, tick);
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
        Baselines.release(pool, store.slots.cold(entry), format.row.cellBytes);
        pool.free(store.slots.cold(entry), format.coldBytes);
        pool.free(block, format.blockBytes);
        store.slots.release(slot);
    }

    private void compareBatch(boolean due) {
        long touched = 0;
        for (int i = 0; i < batch.size(); i++) {
            long locator = Slots.locator(store.slots.entry((int) batch.get(i)));
            long block = Slots.block(locator);
            touched +=
                    Memory.getLong(block) + Memory.getLong(block + store.formats[Slots.layout(locator)].shadowOffset);
        }
        prefetch.keep(touched);
        work.clear();
        for (int i = 0; i < batch.size(); i++) {
            inspect((int) batch.get(i), due);
        }
        batch.clear();
        VarHandle.releaseFence();
        applySteady();
        applyInvolved();
    }

    /** Reads only, but for the stamp, so that one fence serves a whole batch. */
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

    /** The usual change, the same floats as last time, needs only the slot and the rows. The rest are listed. */
    private void applySteady() {
        Bitset open = store.openChanges.at(tick);
        Bitset common = store.commonChanges.at(tick);
        involved.clear();
        for (int i = 0; i < work.size(); ) {
            int slot = (int) work.get(i);
            long cells = work.get(i + 1);
            long entry = store.slots.entry(slot);
            ActorFormat format = store.format(entry);
            if (format.simple
                    && (Slots.gameFlags(entry) & ~Slots.EVENTFUL) == 0
                    && (cells & format.row.wholeMask[0]) == 0
                    && ChangelistRing.replaceHead(entry, tick, cells)) {
                long block = LiveState.liveRow(entry);
                format.row.copyCells(block, block + format.shadowOffset, 0, cells);
                open.set(slot);
                if ((Slots.committedFlags(entry) & Slots.COMMON) != 0) {
                    common.set(slot);
                }
                if ((cells & format.positionMask[0]) != 0) {
                    moved.add(slot);
                }
            } else {
                involved.add(i);
            }
            i += 1 + format.row.words;
        }
    }

    private void applyInvolved() {
        long touched = 0;
        for (int i = 0; i < involved.size(); i++) {
            long entry = store.slots.entry((int) work.get((int) involved.get(i)));
            long cold = store.slots.cold(entry);
            long baselines = Baselines.block(cold);
            touched += baselines == 0 ? 0 : Memory.getLong(baselines);
            for (ChangelistRing section : store.format(entry).sections) {
                touched += Memory.getLong(section.nextInRing(entry, LiveState.liveRow(entry), cold));
            }
        }
        prefetch.keep(touched);
        for (int i = 0; i < involved.size(); i++) {
            int at = (int) involved.get(i);
            int slot = (int) work.get(at);
            long entry = store.slots.entry(slot);
            ActorFormat format = store.format(entry);
            for (int word = 0; word < format.row.words; word++) {
                changelist[word] = work.get(at + 1 + word);
            }
            apply(slot, entry, format, LiveState.liveRow(entry));
        }
    }

    private void apply(int slot, long entry, ActorFormat format, long block) {
        RowFormat row = format.row;
        long shadow = block + format.shadowOffset;
        long cold = store.slots.cold(entry);
        int flags = Slots.gameFlags(entry);
        if (flags != 0) {
            applyFlags(slot, entry, format, block, flags);
        }
        if ((flags & Slots.NEW) == 0 && RowCodec.hasWholes(row, changelist)) {
            Baselines.push(pool, cold, row.cellBytes, tick, shadow);
        }
        long position = 0;
        for (int word = 0; word < row.words; word++) {
            row.copyCells(block, shadow, word, changelist[word]);
            position |= changelist[word] & format.positionMask[word];
        }
        if (position != 0) {
            moved.add(slot);
        }
        for (ChangelistRing section : format.sections) {
            if (section.push(entry, block, cold, tick, changelist)) {
                (section.open ? store.openChanges : store.restrictedChanges)
                        .at(tick)
                        .set(slot);
                if (section.common && (Slots.committedFlags(entry) & Slots.COMMON) != 0) {
                    store.commonChanges.at(tick).set(slot);
                }
            }
        }
    }

    private void applyFlags(int slot, long entry, ActorFormat format, long block, int flags) {
        RowFormat row = format.row;
        long wasInactive = store.slots.cold(entry) + ActorFormat.INACTIVE;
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

    private static boolean isIn(long mask, Cmd cmd) {
        return (Memory.getLong(mask + (long) Long.BYTES * (cmd.cell() >>> 6)) >>> cmd.cell() & 1) != 0;
    }
}
