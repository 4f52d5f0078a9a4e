package io.shadowring.interest;

import io.shadowring.offheap.Bitset;
import io.shadowring.offheap.Memory;
import io.shadowring.offheap.Pool;
import java.lang.invoke.VarHandle;

/**
 * The changes to one connection's relations, from the game thread to its sender. It is bounded: when it overflows, the
 * sender copies the game thread's whole view instead, and validates the copy against this log's stamp.
 */
public final class RelationLog {
    /** In a change: the connection saw the actor before it. */
    public static final int WAS_VISIBLE = 16;
    /** In a change: the connection sees the actor after it. */
    public static final int IS_VISIBLE = 32;
    /** In a change: the actor is no more. */
    public static final int DESTROYED = 64;

    private static final int CAPACITY = 1024;

    /** The slots whose changes found the log full. The game thread writes it; copy it, then validate. */
    public final Bitset missed;

    private final long address;
    private volatile long head;
    private volatile long tail;
    private volatile long stamp;
    private volatile long overflowTick = -1;

    private volatile long copiedTick = -1;

    /** The set of missed slots is empty, and of the game thread's pool. */
    public RelationLog(Pool pool, Bitset missed) {
        this.missed = missed;
        address = pool.allocate((long) Long.BYTES * CAPACITY);
    }

    /** For the game thread, before it changes the view. */
    void add(long tick, int slot, int change) {
        if (stamp != tick) {
            stamp = tick;
            VarHandle.releaseFence();
        }
        long end = tail;
        if (end - head == CAPACITY) {
            if (copiedTick >= overflowTick) {
                missed.clear();
            }
            missed.set(slot);
            overflowTick = tick;
        } else {
            Memory.putLong(at(end), tick << 32 | (long) slot << 8 | change);
            tail = end + 1;
        }
    }

    /** For the game thread, before it frees the view: no copy is valid from now on. */
    void seal() {
        stamp = Long.MAX_VALUE;
        VarHandle.releaseFence();
        missed.release();
    }

    /** The last tick of which some change is missing from the log, or -1. */
    public long overflowTick() {
        return overflowTick;
    }

    /** Whether all that this thread has read of the game thread's view is as it was at a published tick. */
    public boolean validate(long tick) {
        VarHandle.acquireFence();
        return stamp <= tick;
    }

    /** Whether the next change was committed by a tick. */
    public boolean hasNext(long tick) {
        long position = head;
        return position < tail && age(Memory.getLong(at(position)), tick) >= 0;
    }

    /** The changes that have not been taken, of any tick. */
    public int waiting() {
        return (int) (tail - head);
    }

    /** One of those. */
    public long peek(int index) {
        return Memory.getLong(at(head + index));
    }

    public long next() {
        long position = head;
        long change = Memory.getLong(at(position));
        head = position + 1;
        return change;
    }

    /** Notes that the sender has a valid copy of the view and the missed slots as of a tick. */
    public void copied(long tick) {
        copiedTick = tick;
    }

    public static int slot(long change) {
        return (int) change >>> 8;
    }

    /** The ticks from a change to a tick. */
    public static int age(long change, long tick) {
        return (int) tick - (int) (change >>> 32);
    }

    private long at(long position) {
        return address + Long.BYTES * (position & (CAPACITY - 1));
    }
}
