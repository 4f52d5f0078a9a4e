package io.shadowring.event;

import io.shadowring.offheap.BitReader;
import io.shadowring.offheap.Memory;
import io.shadowring.offheap.Pool;
import org.agrona.BitUtil;

/**
 * A bounded queue of encoded events between one writing and one reading thread. Each event has a position that never
 * repeats. The writer may fill positions in any order; the reader takes them in order.
 */
public final class EventRing {
    /** The position plus one, stored last, which hands the entry to the reader. */
    private static final int FILLED = 0;

    private static final int TICK = 8;
    private static final int ACTOR = 16;
    private static final int LAST_SENT = 24;
    private static final int LENGTH = 32;
    private static final int CANCELLED = 36;
    private static final int RECEIVED = 37;
    private static final int BYTES = 40;

    private final long address;
    private final int capacity;
    private final int mask;
    private final int stride;
    private volatile long head;
    private volatile long tail;

    EventRing(Pool pool, int capacity, int mostBytes) {
        this.capacity = mostBytes == 0 ? 1 : capacity;
        mask = BitUtil.findNextPositivePowerOfTwo(this.capacity) - 1;
        stride = BYTES + Memory.align(mostBytes) + BitReader.PADDING;
        address = pool.allocateZeroed((mask + 1L) * stride);
    }

    /** The position that the reader takes next. */
    public long head() {
        return head;
    }

    /** One past the highest position filled. */
    public long tail() {
        return tail;
    }

    public int room() {
        return capacity - (int) (tail - head);
    }

    /** Appends an event, or returns false if the ring is full. */
    public boolean offer(long tick, long actor, long bytes, int length) {
        if (room() == 0) {
            return false;
        }
        fill(tail, tick, actor, bytes, length);
        return true;
    }

    /** Appends an entry with no payload, which a client takes once it has an actor's state of a tick. */
    public boolean offerBarrier(long tick, long actor) {
        return offer(tick, actor, address, 0);
    }

    /** For the writer: the tick of the event at a position. */
    public long tickAt(long position) {
        return tick(at(position));
    }

    /** The event at the head, or 0 if it has not arrived. */
    public long peek() {
        return has(head) ? at(head) : 0;
    }

    /** Frees the event at the head. */
    public void advance() {
        advanceTo(head + 1);
    }

    /** For the writer: one past the last waiting event of an actor, or 0 if it has none. */
    public long endOf(long actor) {
        for (long position = tail - 1, first = head; position >= first; position--) {
            if (actor(at(position)) == actor && !isCancelled(at(position))) {
                return position + 1;
            }
        }
        return 0;
    }

    /** For the writer: marks an actor's waiting events, which then only hold their place in the order. */
    public void cancel(long actor) {
        for (long position = head; position < tail; position++) {
            if (actor(at(position)) == actor) {
                Memory.putByte(at(position) + CANCELLED, (byte) 1);
            }
        }
    }

    public static long tick(long event) {
        return Memory.getLong(event + TICK);
    }

    public static long actor(long event) {
        return Memory.getLong(event + ACTOR);
    }

    /** A barrier has none, nor has an event that arrives cancelled. */
    public static boolean hasPayload(long event) {
        return length(event) != 0;
    }

    static boolean isCancelled(long event) {
        return Memory.getByte(event + CANCELLED) != 0;
    }

    static long bytes(long event) {
        return event + BYTES;
    }

    static int length(long event) {
        return Memory.getInt(event + LENGTH);
    }

    /** When it was last sent, or -1. */
    static long lastSent(long event) {
        return Memory.getLong(event + LAST_SENT);
    }

    static void setLastSent(long event, long now) {
        Memory.putLong(event + LAST_SENT, now);
    }

    static boolean isReceived(long event) {
        return Memory.getByte(event + RECEIVED) != 0;
    }

    static void setReceived(long event) {
        Memory.putByte(event + RECEIVED, (byte) 1);
    }

    public int capacity() {
        return capacity;
    }

    long at(long position) {
        return address + (position & mask) * stride;
    }

    boolean has(long position) {
        return Memory.getLongAcquire(at(position) + FILLED) == position + 1;
    }

    void advanceTo(long position) {
        head = position;
    }

    /** Fills a position from the head up to a capacity beyond it. */
    void fill(long position, long tick, long actor, long bytes, int length) {
        long event = at(position);
        Memory.putLong(event + TICK, tick);
        Memory.putLong(event + ACTOR, actor);
        setLastSent(event, -1);
        Memory.putInt(event + LENGTH, length);
        Memory.putByte(event + CANCELLED, (byte) 0);
        Memory.putByte(event + RECEIVED, (byte) 0);
        Memory.copy(bytes, bytes(event), length);
        Memory.putLongRelease(event + FILLED, position + 1);
        long end = tail;
        tail = Math.max(end, position + 1);
    }
}
