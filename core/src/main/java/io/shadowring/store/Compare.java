package io.shadowring.store;

import io.shadowring.layout.Cmd;
import io.shadowring.offheap.LongList;
import io.shadowring.offheap.Memory;
import io.shadowring.offheap.Pool;
import io.shadowring.offheap.Prefetch;
import io.shadowring.wire.LayoutFormat;
import io.shadowring.wire.RowCodec;
import io.shadowring.wire.RowFormat;
import io.shadowring.wire.ValueCodec;
import java.lang.invoke.VarHandle;

/** The part of a commit that moves marked actors from live state to the shadow. The game thread owns it. */
public final class Compare {
    /** Actors with any of these flags skip no compare. */
    private static final int SPECIAL = Slots.NEW | Slots.DYING | Slots.URGENT;

    private final Store store;
    private final LiveState live;
    private final Pool pool;
    private final ItemCompare items;
    /** The stamped slots that may need their cold block. */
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

        involved = new LongList(pool);
        moved = new LongList(pool);
    }

    /** The slots whose position has changed, each followed by its {@link ActorFormat#position}, since their reader last cleared the list. */
    public LongList moved() {
        return moved;
    }

    /** Compares every marked actor that is due. */
    public void run(long newTick) {
        tick = newTick;
        for (int from = 0, words = (store.slots.used() + 63) >>> 6; from < words; ) {
            int to = stampBatch(from, words);
            VarHandle.releaseFence();
            for (; from < to; from++) {
                long marked = Memory.getLong(live.dirtyWord(from));
                if (marked != 0) {
                    compareWord(from, marked);
                }
            }
            compareInvolved();
        }
        live.committed();
    }

    /** Compares an actor now if its send interval held it back, so that a new reader gets no value already erased. */
    public void flush(int slot) {
        long marked = Memory.getLong(live.dirtyWord(slot >>> 6));
        if ((marked >>> slot & 1) != 0) {
            Memory.putLong(live.dirtyWord(slot >>> 6), marked & ~(1L << slot));
            stampNow(store.slots.entry(slot));
            compare(slot);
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
            store.moves.drop(slot);
            store.commonChangesOf(store.format(entry)).at(tick).set(slot);
            store.slots.setCommonFlipped(entry, tick);
            if (common) {
                Slots.setSince(entry, tick);
                store.openChanges.at(tick).set(slot);
            }
        }
    }

    /** Keeps the slot of an actor that this commit despawned. */
    public void linger(int slot) {
        long entry = store.slots.entry(slot);
        Slots.setCommittedFlags(entry, Slots.committedFlags(entry) | Slots.LINGERING);
    }

    /** Frees a despawned actor's block and slot. */
    public void release(int slot) {
        long entry = store.slots.entry(slot);
        stampNow(entry);
        ActorFormat format = store.format(entry);
        long block = LiveState.liveRow(entry);
        Slots.setCommittedFlags(entry, Slots.committedFlags(entry) & Slots.DESTROYED);
        for (Cmd collection : format.row.collections) {
            ItemCompare.release(pool, collection, block);
            ItemCompare.release(pool, collection, block + format.shadowOffset);
        }
        store.moves.drop(slot);
        store.colds.free(store.slots.cold(entry), format);
        pool.free(block, format.blockBytes);
        store.slots.release(slot);
    }

    private void stampNow(long entry) {
        if (Slots.stamp(entry) != tick) {
            Slots.stamp(entry, tick);
            VarHandle.releaseFence();
        }
    }

    /** Stamps a batch of marked actors, so that one fence serves them all, and reads their rows ahead. Returns its end. */
    private int stampBatch(int from, int words) {
        long touched = 0;
        int word = from;
        for (int count = 0; word < words && count < Prefetch.BATCH; word++) {
            for (long marked = Memory.getLong(live.dirtyWord(word)); marked != 0; marked &= marked - 1, count++) {
                int slot = word << 6 | Long.numberOfTrailingZeros(marked);
                long entry = store.slots.entry(slot);
                ActorFormat format = store.format(entry);
                if (format.sendInterval == 1 || Slots.is(entry, SPECIAL) || (tick + slot) % format.sendInterval == 0) {
                    long block = LiveState.liveRow(entry);
                    touched += Memory.getLong(block) + format.touchShadow(block);
                    Slots.stamp(entry, tick);
                }
            }
        }
        prefetch.keep(touched);
        return word;
    }

    /** Finishes the usual change, the same floats as last time, which needs only the slot and the rows. Lists the rest. */
    private void compareWord(int word, long marked) {
        long held = 0;
        long open = 0;
        long common = 0;
        for (long left = marked; left != 0; left &= left - 1) {
            int slot = word << 6 | Long.numberOfTrailingZeros(left);
            long bit = left & -left;
            long entry = store.slots.entry(slot);
            ActorFormat format = store.format(entry);
            if (Slots.stamp(entry) != tick) {
                held |= bit;
                continue;
            }
            if (format.steadyCells != 0 && (Slots.gameFlags(entry) & ~Slots.EVENTFUL) == 0) {
                long block = LiveState.liveRow(entry);
                long cells =
                        format.row.differingCells(block, block + format.shadowOffset, 0, Slots.writtenBytes(entry));
                if (cells == 0) {
                    continue;
                }
                if ((cells & ~format.steadyCells) == 0 && ChangelistRing.replaceHead(entry, tick, cells)) {
                    if ((cells & ~format.moveCells) == 0) {
                        store.moves.add(slot, entry, format, block, cells, tick);
                    } else {
                        format.row.copyCells(block, block + format.shadowOffset, 0, cells);
                        store.moves.drop(slot);
                    }
                    open |= bit;
                    common |= (Slots.committedFlags(entry) & Slots.COMMON) != 0 ? bit : 0;
                    if ((cells & format.positionMask[0]) != 0) {
                        moved.add(slot);
                        moved.add(format.position(block));
                    }
                    continue;
                }
            }
            involved.add(slot);
        }
        Memory.putLong(live.dirtyWord(word), held);
        store.openChanges.at(tick).orWord(word, open);
        store.commonChanges.at(tick).orWord(word, common);
    }

    private void compareInvolved() {
        long touched = 0;
        for (int i = 0; i < involved.size(); i++) {
            touched += Memory.getLong(ColdBlocks.address(store.slots.cold(store.slots.entry((int) involved.get(i)))));
        }
        prefetch.keep(touched);
        for (int i = 0; i < involved.size(); i++) {
            compare((int) involved.get(i));
        }
        involved.clear();
    }

    private void compare(int slot) {
        long entry = store.slots.entry(slot);
        ActorFormat format = store.format(entry);
        long block = LiveState.liveRow(entry);
        RowFormat row = format.row;
        long shadow = block + format.shadowOffset;
        int flags = Slots.gameFlags(entry);
        int written = flags == 0 ? Slots.writtenBytes(entry) : row.cellBytes;
        Slots.forgetWritten(entry);
        for (int word = 0; word < row.words; word++) {
            changelist[word] = row.differingCells(block, shadow, word, written);
        }
        if (flags != 0) {
            applyFlags(slot, entry, format, block, flags);
        }
        if ((flags & Slots.NEW) == 0 && RowCodec.hasWholes(row, changelist)) {
            store.baselines.push(entry, shadow, row.cellBytes, tick);
        }
        long position = 0;
        for (int word = 0; word < row.words; word++) {
            row.copyCells(block, shadow, word, changelist[word]);
            position |= changelist[word] & format.positionMask[word];
        }
        if (position != 0) {
            moved.add(slot);
            moved.add(format.position(block));
        }
        for (ChangelistRing section : format.sections) {
            if (section.push(store.colds, format, entry, block, tick, changelist)) {
                if (format.moveCells != 0 && (changelist[0] & ~format.moveCells) == 0) {
                    store.moves.add(slot, entry, format, block, changelist[0], tick);
                } else {
                    store.moves.drop(slot);
                }
                (section.open ? store.openChanges : store.restrictedChanges)
                        .at(tick)
                        .set(slot);
                if (section.common && (Slots.committedFlags(entry) & Slots.COMMON) != 0) {
                    store.commonChangesOf(format).at(tick).set(slot);
                }
            }
        }
    }

    private void applyFlags(int slot, long entry, ActorFormat format, long block, int flags) {
        RowFormat row = format.row;
        long wasInactive = ColdBlocks.address(store.slots.cold(entry));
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
