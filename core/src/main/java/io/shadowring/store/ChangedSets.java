package io.shadowring.store;

import io.shadowring.offheap.Bitset;
import io.shadowring.offheap.Pool;

/** For each recent tick, the slots that changed in one way. The game thread writes; senders copy, then validate. */
public final class ChangedSets {
    /** The ticks kept. */
    public static final int DEPTH = 64;

    private final Bitset[] byTick = new Bitset[DEPTH];

    ChangedSets(Pool pool, int slots) {
        for (int i = 0; i < DEPTH; i++) {
            byTick[i] = new Bitset(pool, slots);
        }
    }

    /** The set of a tick, or of a later one that has taken its place. */
    public Bitset at(long tick) {
        return byTick[(int) tick & (DEPTH - 1)];
    }
}
