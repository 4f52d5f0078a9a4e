package io.shadowring.store;

import io.shadowring.offheap.Memory;
import io.shadowring.offheap.Pool;

/**
 * Each actor's <em>cold</em> block: the cmds that were inactive at the last commit, those that will be after the next, and
 * then a ring for each section. The rings start with room for what most actors ever need, which keeps the block to a cache
 * line, and double up to the history's depth. The game thread owns it.
 *
 * <p>A block is named by a word that has both its address and the capacity of its rings, so that a sender never pairs one
 * block with another's size.
 */
final class ColdBlocks {
    private static final int FIRST_CAPACITY = 2;
    private static final int CAPACITY_BITS = 12;

    /** One less than the history's depth, since its head is not in the ring. */
    final int mostCapacity;

    private final Pool pool;
    private final Slots slots;

    ColdBlocks(Pool pool, Slots slots, int historyDepth) {
        this.pool = pool;
        this.slots = slots;
        mostCapacity = historyDepth - 1;
    }

    static long address(long cold) {
        return cold >>> CAPACITY_BITS;
    }

    static int capacity(long cold) {
        return (int) cold & ((1 << CAPACITY_BITS) - 1);
    }

    /** The address of a section's ring, or with the number of sections, of the block's end. */
    static long ring(long cold, int words, int section) {
        return address(cold) + inactiveBytes(words) + section * ChangelistRing.bytes(words, capacity(cold));
    }

    /** A block with every cmd active and every ring empty. */
    long allocate(ActorFormat format) {
        int capacity = Math.min(FIRST_CAPACITY, mostCapacity);
        return pool.allocateZeroed(bytes(format, capacity)) << CAPACITY_BITS | capacity;
    }

    void free(long cold, ActorFormat format) {
        pool.free(address(cold), bytes(format, capacity(cold)));
    }

    long of(long entry) {
        return slots.cold(entry);
    }

    /** Gives an actor's rings more room, unless they are at the history's depth, and returns its block. */
    long grow(long entry, ActorFormat format) {
        long old = slots.cold(entry);
        int capacity = Math.min(2 * capacity(old), mostCapacity);
        if (capacity == capacity(old)) {
            return old;
        }
        int words = format.row.words;
        long cold = pool.allocate(bytes(format, capacity)) << CAPACITY_BITS | capacity;
        Memory.copy(address(old), address(cold), inactiveBytes(words));
        // A ring wraps only at the full depth, so its entries keep their places.
        for (int i = 0; i < format.sections.length; i++) {
            Memory.copy(ring(old, words, i), ring(cold, words, i), ChangelistRing.bytes(words, capacity(old)));
        }
        slots.setCold(entry, cold);
        free(old, format);
        return cold;
    }

    private static long bytes(ActorFormat format, int capacity) {
        return ring(capacity, format.row.words, format.sections.length);
    }

    private static long inactiveBytes(int words) {
        return 2L * Long.BYTES * words;
    }
}
