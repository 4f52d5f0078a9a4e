package io.shadowring.store;

import io.shadowring.layout.Audience;
import io.shadowring.offheap.Memory;

/**
 * One section's changelist history in each actor of a layout: a ring of ticks and masks, with no values. When it is full
 * the oldest entry merges into the next, so the first entry stands for everything before it.
 *
 * <p>The ring's count lives in the slot. It runs up to twice the depth and then returns to the depth, so that it gives
 * both the next position and whether the ring is full.
 */
public final class ChangelistRing {
    final Audience audience;
    /** Whether a connection with no standing reads this section. */
    final boolean common;
    /** Whether every connection reads it. */
    final boolean open;

    private final long[] cmds;
    private final int index;
    private final int offset;
    private final int depth;
    private final int stride;

    ChangelistRing(Audience audience, long[] cmds, int index, int offset, int depth) {
        this.audience = audience;
        this.cmds = cmds;
        this.index = index;
        this.offset = offset;
        this.depth = depth;
        common = ActorFormat.includes(audience, 0);
        open = audience == Audience.EVERYONE;
        stride = Long.BYTES * (1 + cmds.length);
    }

    int bytes() {
        return depth * stride;
    }

    /** Adds this section's part of a changelist, and returns false if it has none. */
    boolean push(long entry, long block, long tick, long[] changelist) {
        long any = 0;
        for (int word = 0; word < cmds.length; word++) {
            any |= changelist[word] & cmds[word];
        }
        if (any == 0) {
            return false;
        }
        int count = Slots.ringCount(entry, index);
        int position = count < depth ? count : count - depth;
        long newest = at(block, position);
        long oldest = at(block, position + 1 == depth ? 0 : position + 1);
        Memory.putLong(newest, tick);
        for (int word = 0; word < cmds.length; word++) {
            long at = Long.BYTES * (word + 1L);
            if (count >= depth) {
                Memory.putLong(oldest + at, Memory.getLong(oldest + at) | Memory.getLong(newest + at));
            }
            Memory.putLong(newest + at, changelist[word] & cmds[word]);
        }
        Slots.setRingCount(entry, index, count + 1 == 2 * depth ? depth : count + 1);
        return true;
    }

    /** The tick of the newest changelist, or -1. */
    public long newestTick(long entry, long block) {
        int count = Slots.ringCount(entry, index);
        return count <= 0 ? -1 : Memory.getLong(at(block, (count - 1) % depth));
    }

    /** Adds the changelists after a tick to a union. */
    public void mergeInto(Union union, long entry, long block, long after) {
        // Another actor's count, read while the slot changes hands, is in range too: all rings have one depth.
        int count = Slots.ringCount(entry, index);
        int position = count < depth ? count : count - depth;
        for (int left = Math.min(count, depth); left > 0; left--) {
            position = (position == 0 ? depth : position) - 1;
            long changelist = at(block, position);
            long tick = Memory.getLong(changelist);
            if (tick <= after) {
                union.sameFrom = Math.max(union.sameFrom, tick);
                return;
            }
            long added = 0;
            for (int word = 0; word < cmds.length; word++) {
                long bits = Memory.getLong(changelist + Long.BYTES * (word + 1L)) & cmds[word];
                added |= bits & ~union.mask[word];
                union.mask[word] |= bits;
            }
            if (added != 0) {
                union.sameUntil = Math.min(union.sameUntil, tick);
            }
        }
        union.reachedFirst |= count >= depth;
    }

    private long at(long block, int position) {
        return block + offset + (long) position * stride;
    }
}
