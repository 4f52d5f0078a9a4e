package io.shadowring.wire;

import io.shadowring.Counter;
import io.shadowring.Receipt;
import java.util.concurrent.atomic.AtomicLongArray;

/** A value for each {@link Counter}. Any thread reads; {@link #add} is for a counter with one writer at a time. */
@SuppressWarnings("EnumOrdinal") // An index that never leaves the process.
public final class Counters {
    private static final int COUNT = Counter.values().length;

    /** Each counter's part from its one writer, and then each one's part from other threads. */
    private final AtomicLongArray values = new AtomicLongArray(2 * COUNT);

    public long get(Counter counter) {
        return values.getOpaque(counter.ordinal()) + values.getOpaque(COUNT + counter.ordinal());
    }

    public void add(Counter counter, long amount) {
        values.setOpaque(counter.ordinal(), values.getPlain(counter.ordinal()) + amount);
    }

    /** Counts an incoming packet and what became of it, and returns the receipt. */
    public Receipt received(int length, Receipt receipt) {
        add(Counter.PACKETS_RECEIVED, 1);
        add(Counter.BYTES_RECEIVED, length);
        switch (receipt) {
            case DUPLICATE -> add(Counter.DROPPED_DUPLICATE, 1);
            case STALE -> add(Counter.DROPPED_STALE, 1);
            case MALFORMED -> add(Counter.DROPPED_MALFORMED, 1);
            case NO_ROOM -> add(Counter.DROPPED_NO_ROOM, 1);
            case ACCEPTED, QUEUED, CLOSED -> {}
        }
        return receipt;
    }

    /** As {@link #received} for a packet that found no room, from any thread. */
    public Receipt turnedAway(int length) {
        values.incrementAndGet(COUNT + Counter.PACKETS_RECEIVED.ordinal());
        values.addAndGet(COUNT + Counter.BYTES_RECEIVED.ordinal(), length);
        values.incrementAndGet(COUNT + Counter.DROPPED_NO_ROOM.ordinal());
        return Receipt.NO_ROOM;
    }
}
