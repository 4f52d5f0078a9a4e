package io.shadowring.store;

import io.shadowring.layout.Audience;
import io.shadowring.offheap.Memory;

/**
 * One section's changelist history in each actor of a layout: ticks and masks, with no values. When it is full the oldest
 * entry merges into the next, so the first entry stands for everything before it.
 *
 * <p>The newest entry, the <em>head</em>, is kept apart from the ring, in memory that a commit touches anyway. A changelist
 * that names all the head's cmds just replaces it, since no union could tell; so an actor that changes in the same way tick
 * after tick never touches its ring. For the same reason the newest entries in the ring go once later ones name all their
 * cmds, so an actor that changes in a few ways by turns needs only a short ring.
 */
public final class ChangelistRing {
    /** In place of a head's offset in the hot block. */
    static final int IN_SLOT = -1;

    private static final long NONE = -1;
    private static final int TICK = 0;
    /** The tick of the newest entry in the ring. */
    private static final int TICK_BEFORE = 8;

    private static final int MASK = 16;

    // A ring starts with the place of its oldest entry, the number of entries, and whether it has ever been full.
    private static final int OLDEST = 0;
    private static final int SIZE = 2;
    private static final int FILLED = 4;
    private static final int ENTRIES = 8;

    final Audience audience;
    /** Whether a connection with no standing reads this section. */
    final boolean common;
    /** Whether every connection reads it. */
    final boolean open;

    private final long[] cmds;
    private final int headOffset;
    /** Its place among the layout's sections. */
    private final int index;

    ChangelistRing(Audience audience, long[] cmds, int headOffset, int index) {
        this.audience = audience;
        this.cmds = cmds;
        this.headOffset = headOffset;
        this.index = index;
        common = ActorFormat.includes(audience, 0);
        open = audience == Audience.EVERYONE;
    }

    static long bytes(int words, int capacity) {
        return ENTRIES + (long) capacity * Long.BYTES * (1 + words);
    }

    int headBytes() {
        return MASK + Long.BYTES * cmds.length;
    }

    void reset(long entry, long block) {
        long head = head(entry, block);
        Memory.putLong(head + TICK, NONE);
        Memory.putLong(head + TICK_BEFORE, NONE);
        Memory.zero(head + MASK, (long) Long.BYTES * cmds.length);
    }

    /** For a head in the slot: replaces it if the changelist covers it, and otherwise returns false. */
    static boolean replaceHead(long entry, long tick, long changelist) {
        if ((Memory.getLong(entry + Slots.HEAD + MASK) & ~changelist) != 0) {
            return false;
        }
        Memory.putLong(entry + Slots.HEAD + TICK, tick);
        Memory.putLong(entry + Slots.HEAD + MASK, changelist);
        return true;
    }

    /** For a head in the slot: its mask if it is the only changelist after a tick, and otherwise 0. */
    static long onlyAfter(long entry, long after) {
        return onlyChangeSince(entry) <= after && after < headTick(entry)
                ? Memory.getLong(entry + Slots.HEAD + MASK)
                : 0;
    }

    public static long headTick(long entry) {
        return Memory.getLong(entry + Slots.HEAD + TICK);
    }

    /** For a head in the slot: the oldest baseline after which it is all that happened to the actor. */
    public static long onlyChangeSince(long entry) {
        long before = Memory.getLong(entry + Slots.HEAD + TICK_BEFORE);
        long since = Slots.since(entry);
        return before > since ? before : since;
    }

    /** Adds this section's part of a changelist, and returns false if it has none. */
    boolean push(ColdBlocks colds, ActorFormat format, long entry, long block, long tick, long[] changelist) {
        long head = head(entry, block);
        long any = 0;
        long uncovered = 0;
        for (int word = 0; word < cmds.length; word++) {
            any |= changelist[word] & cmds[word];
            uncovered |= Memory.getLong(head + MASK + (long) Long.BYTES * word) & ~changelist[word];
        }
        if (any == 0) {
            return false;
        }
        if (uncovered != 0) {
            retire(colds, format, entry, head, changelist);
        }
        Memory.putLong(head + TICK, tick);
        for (int word = 0; word < cmds.length; word++) {
            Memory.putLong(head + MASK + (long) Long.BYTES * word, changelist[word] & cmds[word]);
        }
        return true;
    }

    /** The tick of the newest changelist, or -1. */
    public long newestTick(long entry, long block) {
        return Memory.getLong(head(entry, block) + TICK);
    }

    /** Adds the changelists after a tick to a union. Returns false if a commit after {@code now} is changing the actor. */
    boolean mergeInto(Union union, Slots slots, long entry, long block, long after, long now) {
        long head = head(entry, block);
        if (!merge(union, Memory.getLong(head + TICK), head + MASK, after)) {
            return true;
        }
        long before = Memory.getLong(head + TICK_BEFORE);
        if (before <= after) {
            union.sameFrom = Math.max(union.sameFrom, before);
            return true;
        }
        long cold = slots.cold(entry);
        if (!Slots.validate(entry, now)) {
            return false;
        }
        long ring = ColdBlocks.ring(cold, cmds.length, index);
        int oldest = Memory.getShort(ring + OLDEST);
        int size = Memory.getShort(ring + SIZE);
        if (!Slots.validate(entry, now)) {
            return false;
        }
        for (int i = size - 1; i >= 0; i--) {
            long at = at(ring, cold, oldest + i);
            if (!merge(union, Memory.getLong(at), at + Long.BYTES, after)) {
                return true;
            }
        }
        union.reachedFirst |= Memory.getShort(ring + FILLED) != 0;
        return true;
    }

    /** Adds one changelist, or returns false if it is not after the tick. */
    private boolean merge(Union union, long tick, long mask, long after) {
        if (tick <= after) {
            union.sameFrom = Math.max(union.sameFrom, tick);
            return false;
        }
        long added = 0;
        for (int word = 0; word < cmds.length; word++) {
            long bits = Memory.getLong(mask + (long) Long.BYTES * word) & cmds[word];
            added |= bits & ~union.mask[word];
            union.mask[word] |= bits;
        }
        if (added != 0) {
            union.sameUntil = Math.min(union.sameUntil, tick);
        }
        return true;
    }

    /** Moves the head into the ring, to make way for a changelist. */
    private void retire(ColdBlocks colds, ActorFormat format, long entry, long head, long[] changelist) {
        long cold = colds.of(entry);
        long ring = ColdBlocks.ring(cold, cmds.length, index);
        int oldest = Memory.getShort(ring + OLDEST);
        int size = Memory.getShort(ring + SIZE);
        // Once others may have merged into the first entry, its fate would tell of changes that a reader never saw.
        while (size > Memory.getShort(ring + FILLED)
                && isCovered(at(ring, cold, oldest + size - 1), head, changelist)) {
            size--;
        }
        if (size == ColdBlocks.capacity(cold)) {
            cold = colds.grow(entry, format);
            ring = ColdBlocks.ring(cold, cmds.length, index);
        }
        boolean full = size == ColdBlocks.capacity(cold);
        long newest = at(ring, cold, oldest + size);
        if (full) {
            oldest = oldest + 1 == size ? 0 : oldest + 1;
            Memory.putShort(ring + OLDEST, (short) oldest);

        } else {
            Memory.putShort(ring + SIZE, (short) (size + 1));
            if (size + 1 == colds.mostCapacity) {
                Memory.putShort(ring + FILLED, (short) 1);
            }
        }
        long first = at(ring, cold, oldest);
        Memory.putLong(newest, Memory.getLong(head + TICK));
        for (long at = Long.BYTES; at <= (long) Long.BYTES * cmds.length; at += Long.BYTES) {
            long evicted = full ? Memory.getLong(newest + at) : 0;
            Memory.putLong(newest + at, Memory.getLong(head + MASK - Long.BYTES + at));
            if (evicted != 0) {
                Memory.putLong(first + at, Memory.getLong(first + at) | evicted);
            }
        }
        Memory.putLong(head + TICK_BEFORE, Memory.getLong(head + TICK));
    }

    private boolean isCovered(long ringEntry, long head, long[] changelist) {
        long uncovered = 0;
        for (int word = 0; word < cmds.length; word++) {
            long at = (long) Long.BYTES * word;
            uncovered |= Memory.getLong(ringEntry + Long.BYTES + at)
                    & ~(Memory.getLong(head + MASK + at) | changelist[word]);
        }
        return uncovered == 0;
    }

    private long head(long entry, long block) {
        return headOffset == IN_SLOT ? entry + Slots.HEAD : block + headOffset;
    }

    /** The entry at a place below twice the capacity. */
    private long at(long ring, long cold, int place) {
        int capacity = ColdBlocks.capacity(cold);
        return ring + bytes(cmds.length, place < capacity ? place : place - capacity);
    }
}
