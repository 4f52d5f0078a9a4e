package io.shadowring.store;

import io.shadowring.offheap.Fifo;
import io.shadowring.offheap.Memory;
import io.shadowring.wire.Differences;
import java.util.Arrays;

/**
 * The recent whole numbers of all actors, which records are differences from. A commit that changes an actor's whole
 * numbers first appends its cells, linked to the entry before. So writing touches nothing cold, and only the actors that
 * changed lately take memory. The game thread writes it.
 */
public final class BaselineLog {
    /** A link is the tick of a change and the address of the cells before it. */
    static final int LINK_BYTES = 16;

    /** The ticks kept: the oldest baseline, and a few more for a sender that is some commits behind. */
    private static final int KEPT = Differences.DEPTH + 4;

    static final int TICK = 0;
    static final int ADDRESS = 8;
    private static final int LEAST_CHUNK = 4096;

    private final Store store;
    private final int chunkBytes;
    /** Links to the full chunks, each with the tick at which it filled. */
    private final Fifo full;

    private long chunk;
    private int used;

    BaselineLog(Store store) {
        this.store = store;
        int widest = Arrays.stream(store.formats)
                .mapToInt(format -> format.row.cellBytes)
                .max()
                .orElse(0);
        chunkBytes = Math.max(LEAST_CHUNK, 4 * (LINK_BYTES + widest));
        full = new Fifo(store.pool, LINK_BYTES, 0);
        used = chunkBytes;
    }

    /** Whether all that this thread has read of an actor's states from a tick on is as it was at a published tick. */
    public boolean validate(long entry, long tick, long published) {
        return Slots.validate(entry, published) && store.committing() - tick <= KEPT;
    }

    /** Reads an actor's newest entry if it is after a tick, for a {@link io.shadowring.offheap.Prefetch}. */
    long touch(long entry, long tick) {
        long link = store.slots.baselines(entry);
        long kept = Memory.getLong(link + ADDRESS);
        return kept == 0 || Memory.getLong(link + TICK) <= tick
                ? 0
                : Memory.getLong(kept) + Memory.getLong(kept + LINK_BYTES);
    }

    static void reset(long link) {
        Memory.putLong(link + TICK, -1);
    }

    /** Keeps the cells of an actor whose whole numbers are about to change. */
    void push(long entry, long cells, int cellBytes, long tick) {
        if (used + LINK_BYTES + cellBytes > chunkBytes) {
            if (chunk != 0) {
                link(full.add(), tick, chunk);
            }
            chunk = store.pool.allocate(chunkBytes);
            used = 0;
        }
        long kept = chunk + used;
        used += LINK_BYTES + cellBytes;
        long newest = store.slots.baselines(entry);
        link(kept, Memory.getLong(newest + TICK), Memory.getLong(newest + ADDRESS));
        Memory.copy(cells, kept + LINK_BYTES, cellBytes);
        link(newest, tick, kept);
    }

    /** Frees what the commit of a tick need not keep. */
    void expire(long tick) {
        for (;
                !full.isEmpty() && Memory.getLong(full.at(full.head()) + TICK) <= tick - KEPT;
                full.dropTo(full.head() + 1)) {
            store.pool.free(Memory.getLong(full.at(full.head()) + ADDRESS), chunkBytes);
        }
    }

    private static void link(long link, long tick, long address) {
        Memory.putLong(link + TICK, tick);
        Memory.putLong(link + ADDRESS, address);
    }
}
