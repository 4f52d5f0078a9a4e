package io.shadowring.wire;

import io.shadowring.Counter;
import io.shadowring.Receipt;
import java.util.concurrent.atomic.AtomicLongArray;

/** A value for each {@link Counter}. Any thread reads; {@link #add} is for a counter with one writer at a time. */
@SuppressWarnings("EnumOrdinal") // An index that never leaves the process.
public final class Counters {
    private final AtomicLongArray values = new AtomicLongArray(Counter.values().length);

    public long get(Counter counter) {
        return values.getOpaque(counter.ordinal());
    }

    public void add(Counter counter, long amount) {
        values.setOpaque(counter.ordinal(), values.getPlain(counter.ordinal()) + amount);
    }

    /** Counts an incoming packet and what became of it, and returns the receipt. */
    public Receipt received(int length, Receipt receipt) {
        add(Counter.PACKETS_RECEIVED, 1);
        add(Counter.BYTES_RECEIVED, length);
        return receipt == Receipt.ACCEPTED ? receipt : dropped(receipt);
    }

    /** Counts a drop, from any thread, and returns the receipt. */
    public Receipt dropped(Receipt receipt) {
        Counter reason = receipt == Receipt.DUPLICATE
                ? Counter.DROPPED_DUPLICATE
                : receipt == Receipt.STALE
                        ? Counter.DROPPED_STALE
                        : receipt == Receipt.NO_ROOM ? Counter.DROPPED_NO_ROOM : Counter.DROPPED_MALFORMED;
        values.incrementAndGet(reason.ordinal());
        return receipt;
    }
}
