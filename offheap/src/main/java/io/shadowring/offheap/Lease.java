package io.shadowring.offheap;

import java.util.concurrent.atomic.AtomicInteger;

/** Counts the callers inside some memory, from any thread, so that the last one out after a close frees it. */
public final class Lease {
    private static final int CLOSED = Integer.MIN_VALUE;

    /** Set while a caller is inside alone. */
    private static final int BUSY = 1 << 30;

    private final AtomicInteger state = new AtomicInteger(1);
    private final Runnable free;

    public Lease(Runnable free) {
        this.free = free;
    }

    /** Enters, unless the lease is closed. Each success needs one {@link #release}. */
    public boolean retain() {
        for (int seen = state.get(); seen > 0; seen = state.get()) {
            if (state.compareAndSet(seen, seen + 1)) {
                return true;
            }
        }
        return false;
    }

    public void release() {
        if (state.decrementAndGet() == CLOSED) {
            free.run();
        }
    }

    /** As {@link #retain}, but also fails while another caller has entered. Each success needs one {@link #leave}. */
    public boolean enter() {
        for (int seen = state.get(); seen > 0 && seen < BUSY; seen = state.get()) {
            if (state.compareAndSet(seen, seen + BUSY + 1)) {
                return true;
            }
        }
        return false;
    }

    public void leave() {
        if (state.addAndGet(-BUSY - 1) == CLOSED) {
            free.run();
        }
    }

    public boolean isClosed() {
        return state.get() < 0;
    }

    /** Refuses further callers. Closing again does nothing. */
    public void close() {
        if (state.getAndUpdate(seen -> seen | CLOSED) > 0) {
            release();
        }
    }
}
