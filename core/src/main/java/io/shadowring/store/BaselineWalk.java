package io.shadowring.store;

import io.shadowring.offheap.Memory;

/** A walk back through one actor's entries in the {@link BaselineLog}. A sender owns one and reuses it. */
public final class BaselineWalk {
    /** The cells that it has reached. Check {@link BaselineLog#validate} after reading them. */
    public long cells;
    /** The tick at which their whole numbers were replaced. */
    public long until;

    private final Store store;
    private long entry;
    private long link;

    public BaselineWalk(Store store) {
        this.store = store;
    }

    /** Starts at the cells that an actor has now. */
    public void start(long newEntry, long shadow) {
        entry = newEntry;
        link = store.slots.baselines(newEntry);
        cells = shadow;
        until = Long.MAX_VALUE;
    }

    /** The tick since which the actor had the whole numbers of {@link #cells}. */
    public long from() {
        return Memory.getLong(link + BaselineLog.TICK);
    }

    /** Goes back to the cells as of a recent tick, or returns false if a commit after {@code now} is in the way. */
    public boolean backTo(long tick, long now) {
        for (long changed = from(); changed > tick; changed = from()) {
            long kept = Memory.getLong(link + BaselineLog.ADDRESS);
            if (!store.baselines.validate(entry, tick, now)) {
                return false;
            }
            link = kept;
            cells = kept + BaselineLog.LINK_BYTES;
            until = changed;
        }
        return true;
    }
}
