package io.shadowring.send;

import io.shadowring.offheap.Bitset;
import io.shadowring.offheap.Pool;
import io.shadowring.store.ChangedSets;
import io.shadowring.store.Slots;
import io.shadowring.store.Store;

/** A sender's own copy of the slots that changed between a connection's last pass and this one. */
final class ChangesSince {
    /** Every slot whose common view changed, and perhaps more that a commit in progress is changing. */
    final Bitset common;
    /** The same, for the slots that stay out of shared packets. */
    final Bitset unshared;
    /** Actors that changed for whoever sees them. */
    final Bitset open;
    /** Actors that may have changed for some audiences; ask their changelists. */
    final Bitset uncertain;

    private final Store store;
    private long after = -1;
    private long tick = -1;

    ChangesSince(Store store, Pool pool) {
        this.store = store;
        common = new Bitset(pool, store.slots.capacity());
        unshared = new Bitset(pool, store.slots.capacity());
        open = new Bitset(pool, store.slots.capacity());
        uncertain = new Bitset(pool, store.slots.capacity());
    }

    boolean holds(long lastPass, long now) {
        return after == lastPass && tick == now;
    }

    void load(long lastPass, long now) {
        after = lastPass;
        tick = now;
        clear();
        for (long t = lastPass + 1; t <= now && now - lastPass <= ChangedSets.DEPTH; t++) {
            common.or(store.commonChanges.at(t));
            unshared.or(store.unsharedChanges.at(t));
            open.or(store.openChanges.at(t));
            uncertain.or(store.restrictedChanges.at(t));
        }
        if (!store.validateChangesAfter(lastPass)) {
            clear();
            int used = store.slots.used();
            scanCommon(store, lastPass, 0, used - 1, unshared);
            for (int slot = 0; slot < used; slot++) {
                uncertain.set(slot);
            }
        }
    }

    /**
     * Sets {@code found} to the common slots in a range that changed after one tick up to another. If those ticks are no
     * longer kept it returns false, and takes all that changed after the first.
     */
    static boolean commonInRange(Store store, long from, long to, int first, int last, Bitset found) {
        found.clear();
        for (long t = from + 1; t <= to && to - from <= ChangedSets.DEPTH; t++) {
            found.orRange(store.commonChanges.at(t), first, last);
        }
        if (store.validateChangesAfter(from)) {
            return true;
        }
        found.clear();
        scanCommon(store, from, first, last, found);
        return false;
    }

    private static void scanCommon(Store store, long from, int first, int last, Bitset found) {
        long published = store.tick();
        for (int slot = first; slot <= last; slot++) {
            long entry = store.slots.entry(slot);
            boolean common = (Slots.committedFlags(entry) & Slots.COMMON) != 0;
            if (store.slots.commonFlipped(entry) > from
                    || (common && store.hasChanged(entry, 0, from))
                    || !Slots.validate(entry, published)) {
                found.set(slot);
            }
        }
    }

    private void clear() {
        common.clear();
        unshared.clear();
        open.clear();
        uncertain.clear();
    }
}
