package io.shadowring.send;

import io.shadowring.offheap.Bitset;
import io.shadowring.offheap.LongList;
import io.shadowring.offheap.Pool;
import io.shadowring.store.Store;

/** The actors that a joiner could see and has not been sent yet, most important first. They need no cursors. */
final class Backlog {
    final Bitset slots;

    /** A heap of {@link Urgency} keys, some for slots that have since been taken out. */
    private final LongList ranked;

    private long joinTick;
    private int size;

    Backlog(Pool pool, int capacity) {
        slots = Bitset.unshared(pool, capacity);
        ranked = new LongList(pool);
    }

    int size() {
        return size;
    }

    /** Ranks what is in {@link #slots}. They all wait equally long, so their order stands. */
    void rank(Store store, Urgency urgency, long viewpoint, long tick) {
        joinTick = tick;
        slots.listInto(ranked);
        for (int i = 0; i < ranked.size(); i++) {
            int slot = (int) ranked.get(i);
            ranked.set(i, Urgency.key(urgency.weight(store, slot, viewpoint), slot));
        }
        ranked.heapify();
        size = ranked.size();
    }

    /** The key of the most urgent actor, or -1. */
    long peek(long tick) {
        while (size > 0 && !slots.get(Urgency.slot(ranked.get(0)))) {
            ranked.takeLargest();
        }
        if (size == 0) {
            return -1;
        }
        return Urgency.key(Urgency.score(ranked.get(0)) * (float) (tick - joinTick + 1), Urgency.slot(ranked.get(0)));
    }

    /** Takes a slot out, and returns whether it was here. */
    boolean remove(int slot) {
        boolean held = slots.get(slot);
        if (held) {
            slots.clear(slot);
            if (--size == 0) {
                ranked.release();
                slots.release();
            }
        }
        return held;
    }
}
