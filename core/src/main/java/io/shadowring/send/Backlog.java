package io.shadowring.send;

import io.shadowring.offheap.Bitset;
import io.shadowring.offheap.LongList;
import io.shadowring.offheap.Pool;
import io.shadowring.store.Point;
import io.shadowring.store.Store;

/** The actors that a joiner could see and has not been sent yet, most important first. They need no cursors. */
final class Backlog {
    final Bitset slots;

    /** A heap of {@link Urgency} keys, some for slots that have since been taken out. */
    private final LongList ranked;

    private long joinTick;
    private int size;
    /** The weight of every actor, if they all have the same and so need no ranking; otherwise NaN. */
    private float onlyWeight;

    private int lowestSlot;

    Backlog(Pool pool, int capacity) {
        slots = Bitset.unshared(pool, capacity);
        ranked = new LongList(pool);
    }

    int rankedCount() {
        return ranked.size();
    }

    int size() {
        return size;
    }

    /** Ranks what is in {@link #slots}. They all wait equally long, so their order stands. */
    void rank(Store store, Urgency urgency, long viewpoint, long tick) {
        joinTick = tick;
        size = slots.count();
        onlyWeight = Float.isNaN(Point.x(viewpoint)) ? store.onlyPriority() : Float.NaN;
        if (!Float.isNaN(onlyWeight)) {
            return;
        }
        slots.listInto(ranked);
        for (int i = 0; i < ranked.size(); i++) {
            int slot = (int) ranked.get(i);
            ranked.set(i, Urgency.key(urgency.weight(store, slot, viewpoint), slot));
        }
        ranked.heapify();
    }

    /** The key of the most urgent actor, or -1. */
    long peek(long tick) {
        if (size == 0) {
            return -1;
        }
        float waited = (float) (tick - joinTick + 1);
        if (!Float.isNaN(onlyWeight)) {
            lowestSlot = slots.next(lowestSlot);
            return Urgency.key(onlyWeight * waited, lowestSlot);
        }
        while (!slots.get(Urgency.slot(ranked.get(0)))) {
            ranked.takeLargest();
        }
        return Urgency.key(Urgency.score(ranked.get(0)) * waited, Urgency.slot(ranked.get(0)));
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
