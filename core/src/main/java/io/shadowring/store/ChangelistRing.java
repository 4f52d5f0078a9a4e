package io.shadowring.store;

import io.shadowring.layout.Audience;
import io.shadowring.offheap.Memory;

/**
 * One section's changelist history in each actor of a layout: ticks and masks, with no values. When it is full the oldest
 * entry merges into the next, so the first entry stands for everything before it.
 *
 * <p>The newest entry, the <em>head</em>, is kept apart from the ring, in memory that a commit touches anyway. A changelist
 * that names all the head's cmds just replaces it, since no union could tell; so an actor that changes in the same way tick
 * after tick never touches its ring.
 */
public final class ChangelistRing {
    /** In place of a head's offset in the hot block. */
    static final int IN_SLOT = -1;

    private static final long NONE = -1;
    private static final int TICK = 0;
    /** The tick of the newest entry in the ring. */
    private static final int TICK_BEFORE = 8;

    private static final int MASK = 16;

    final Audience audience;
    /** Whether a connection with no standing reads this section. */
    final boolean common;
    /** Whether every connection reads it. */
    final boolean open;

    private final long[] cmds;
    private final int headOffset;
    /** Follows the mask. It runs to twice the capacity and returns to the capacity: a position, and whether it is full. */
    private final int countOffset;

    private final int offset;
    private final int capacity;
    private final int stride;

    ChangelistRing(Audience audience, long[] cmds, int headOffset, int offset, int depth) {
        this.audience = audience;
        this.cmds = cmds;
        this.headOffset = headOffset;
        this.offset = offset;
        capacity = depth - 1;
        common = ActorFormat.includes(audience, 0);
        open = audience == Audience.EVERYONE;
        stride = Long.BYTES * (1 + cmds.length);
        countOffset = MASK + Long.BYTES * cmds.length;
    }

    int headBytes() {
        return countOffset + Long.BYTES;
    }

    int bytes() {
        return capacity * stride;
    }

    void reset(long entry, long block) {
        long head = head(entry, block);
        Memory.putLong(head + TICK, NONE);
        Memory.putLong(head + TICK_BEFORE, NONE);
        Memory.zero(head + MASK, (long) Long.BYTES * cmds.length);
        Memory.putShort(head + countOffset, (short) 0);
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
        return tickBeforeHead(entry) <= after && after < headTick(entry)
                ? Memory.getLong(entry + Slots.HEAD + MASK)
                : 0;
    }

    public static long headTick(long entry) {
        return Memory.getLong(entry + Slots.HEAD + TICK);
    }

    public static long tickBeforeHead(long entry) {
        return Memory.getLong(entry + Slots.HEAD + TICK_BEFORE);
    }

    /** Adds this section's part of a changelist, and returns false if it has none. */
    boolean push(long entry, long block, long cold, long tick, long[] changelist) {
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
            retire(head, cold);
        }
        Memory.putLong(head + TICK, tick);
        for (int word = 0; word < cmds.length; word++) {
            Memory.putLong(head + MASK + (long) Long.BYTES * word, changelist[word] & cmds[word]);
        }
        return true;
    }

    /** The address in the ring that the head would move to. */
    long nextInRing(long entry, long block, long cold) {
        return at(cold, position(Memory.getShort(head(entry, block) + countOffset)));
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
        int count = Memory.getShort(head + countOffset);
        long cold = slots.cold(entry);
        if (!Slots.validate(entry, now)) {
            return false;
        }
        for (int left = Math.min(count, capacity), position = position(count); left > 0; left--) {
            position = (position == 0 ? capacity : position) - 1;
            if (!merge(union, Memory.getLong(at(cold, position)), at(cold, position) + Long.BYTES, after)) {
                return true;
            }
        }
        union.reachedFirst |= count >= capacity;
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

    /** Moves the head into the ring. */
    private void retire(long head, long cold) {
        int count = Memory.getShort(head + countOffset);
        int position = position(count);
        long newest = at(cold, position);
        long oldest = at(cold, position + 1 == capacity ? 0 : position + 1);
        Memory.putLong(newest, Memory.getLong(head + TICK));
        for (long at = Long.BYTES; at < stride; at += Long.BYTES) {
            long evicted = count >= capacity ? Memory.getLong(newest + at) : 0;
            Memory.putLong(newest + at, Memory.getLong(head + MASK - Long.BYTES + at));
            if (evicted != 0) {
                Memory.putLong(oldest + at, Memory.getLong(oldest + at) | evicted);
            }
        }
        Memory.putLong(head + TICK_BEFORE, Memory.getLong(head + TICK));
        Memory.putShort(head + countOffset, (short) (count + 1 == 2 * capacity ? capacity : count + 1));
    }

    private int position(int count) {
        return count < capacity ? count : count - capacity;
    }

    private long head(long entry, long block) {
        return headOffset == IN_SLOT ? entry + Slots.HEAD : block + headOffset;
    }

    private long at(long cold, int position) {
        return cold + offset + (long) position * stride;
    }
}
