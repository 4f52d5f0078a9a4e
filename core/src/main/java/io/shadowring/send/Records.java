package io.shadowring.send;

import io.shadowring.interest.View;
import io.shadowring.offheap.BitWriter;
import io.shadowring.offheap.Memory;
import io.shadowring.offheap.Pool;
import io.shadowring.store.MoveLog;
import io.shadowring.store.Slots;
import io.shadowring.store.Store;
import io.shadowring.wire.RecordPrefix;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * The records that a sender has encoded for one tick, so that each is encoded once for all the connections that would
 * get the same bits. A record is named by its offset here, or by one of the negative constants.
 */
final class Records {
    static final long LEFT = -1;
    static final long DESTROYED = -2;
    /** A later commit is changing the actor, so there is no record for this tick. */
    static final long OVERTAKEN = -3;

    /** The slot's previous record, in words. Offset 0 holds none. */
    private static final int NEXT = 0;

    private static final int KEY = 4;
    private static final int SAME_FROM = 8;
    private static final int SAME_UNTIL = 16;
    /** The length, with its low half last, so that the int before a record is its length as in the log of moves. */
    private static final int BITS = 24;

    private static final int HEADER = 32;

    // The key holds the access, then the form of the whole numbers, and then these.
    private static final int FORM_SHIFT = 2;
    private static final int FORM = 15 << FORM_SHIFT;
    private static final int HAS_WHOLES = 1 << 6;
    private static final int FULL = 1 << 7;
    private static final int COMMON = 1 << 8;
    private static final int STILL = 1 << 9;

    private final Store store;
    private final RecordEncoder encoder;
    private final BitWriter bytes;
    private final BitWriter discarded;
    /** For each slot, the epoch and its newest record in words. */
    private final long heads;

    private @Nullable RecordMeter meter;
    private int epoch;
    private long tick;

    Records(Store store, Pool pool) {
        this.store = store;
        encoder = new RecordEncoder(store, pool);
        bytes = new BitWriter(pool);
        discarded = new BitWriter(pool);
        heads = pool.allocateZeroed((long) Long.BYTES * store.slots.capacity());
    }

    static boolean isRemoval(long record) {
        return record == LEFT || record == DESTROYED;
    }

    void meter(@Nullable RecordMeter newMeter) {
        meter = newMeter;
    }

    /** Whether each record sent is to be {@linkplain #measure measured}, which rules out the short cuts that bypass this class. */
    boolean isMetered() {
        return meter != null;
    }

    void startTick(long newTick) {
        tick = newTick;
        bytes.rewind(Long.BYTES);
        if (++epoch == 0) {
            Memory.zero(heads, (long) Long.BYTES * store.slots.capacity());
        }
    }

    /** The record of a slot for a connection with a relation to it. */
    long resolve(int slot, int relation, Basis basis) {
        if (relation == View.HIDDEN) {
            return LEFT;
        }
        int key = key(relation, basis);
        long baseline = basis.baseline;
        long head = Memory.getLong(heads + (long) Long.BYTES * slot);
        int first = (int) (head >>> 32) == epoch ? (int) head : 0;
        for (long record = 8L * first; record != 0; record = 8L * Memory.getInt(bytes.at(record) + NEXT)) {
            long header = bytes.at(record);
            int held = Memory.getInt(header + KEY);
            boolean anyForm = (held & STILL) != 0 && basis.lag > 0;
            int compared = View.ACCESS | ((held & HAS_WHOLES) != 0 && !anyForm ? FORM : 0) | (key & COMMON);
            if (((held ^ key) & compared) == 0
                    && baseline - (anyForm ? basis.span : 0) >= Memory.getLong(header + SAME_FROM)
                    && baseline < Memory.getLong(header + SAME_UNTIL)) {
                return record;
            }
        }
        return encode(slot, key, basis, first);
    }

    /** Reads where {@link #resolve} starts, for a {@link io.shadowring.offheap.Prefetch}. */
    long touchSlot(int slot) {
        return Memory.getLong(heads + (long) Long.BYTES * slot) + store.touchSlot(slot);
    }

    /** Reads where it goes from there. */
    long touchRecord(int slot, long baseline) {
        long head = Memory.getLong(heads + (long) Long.BYTES * slot);
        long held = (int) (head >>> 32) == epoch ? Memory.getLong(bytes.at(8L * (int) head)) : 0;
        return held + store.touchActor(slot, baseline);
    }

    /** Whether an actor may have changed, for an access, since a pass. */
    boolean mayHaveChanged(int slot, int access, long lastPass) {
        long entry = store.slots.entry(slot);
        return store.hasChanged(entry, access, lastPass) || !Slots.validate(entry, tick);
    }

    /** The length of a record without its prefix. */
    long bits(long record) {
        return record >= 0
                ? Long.rotateLeft(Memory.getLong(bytes.at(record) + BITS), Integer.SIZE)
                : record == LEFT ? RecordPrefix.LEFT_GENERATION_BITS : 0;
    }

    boolean isShortUpdate(long record) {
        return bits(record) <= MoveLog.LENGTH_MASK && kind(record, false) == RecordPrefix.UPDATE;
    }

    /** The address that {@link #offset} counts from, which holds until the next record is encoded. */
    long base() {
        return bytes.at(0);
    }

    static long offset(long record) {
        return record + HEADER;
    }

    long address(long record, int slot) {
        return record >= 0 ? base() + offset(record) : Slots.generationAt(store.slots.entry(slot));
    }

    /** The kind for a record's prefix, given whether its baseline is its own. */
    int kind(long record, boolean ownBaseline) {
        if (record < 0) {
            return record == LEFT ? RecordPrefix.LEFT : RecordPrefix.DESTROYED;
        }
        if ((Memory.getInt(bytes.at(record) + KEY) & FULL) != 0) {
            return RecordPrefix.FULL;
        }
        return ownBaseline ? RecordPrefix.REPAIR : RecordPrefix.UPDATE;
    }

    /** Encodes a record again, only to tell the meter what its values take. */
    void measure(long record, int slot, Basis basis) {
        long entry = store.slots.entry(slot);
        Objects.requireNonNull(meter).onRecord(Slots.layout(Slots.locator(entry)), bits(record));
        discarded.rewind(0);
        encoder.meter(meter);
        encoder.write(discarded, entry, Memory.getInt(bytes.at(record) + KEY) & View.ACCESS, basis);
        encoder.meter(null);
    }

    private long open() {
        long start = bytes.bytes();
        long record = (start + 7) & ~7L;
        bytes.skipBytes(record - start + HEADER);
        return record;
    }

    private static int key(int relation, Basis basis) {
        int form = basis.lag == 0 ? 0 : 1 + basis.span;
        return (relation & View.ACCESS) | form << FORM_SHIFT | (relation == View.FOLLOWS ? COMMON : 0);
    }

    private long encode(int slot, int key, Basis basis, int next) {
        long entry = store.slots.entry(slot);
        int flags = Slots.committedFlags(entry);
        if ((flags & ((key & COMMON) != 0 ? Slots.COMMON : Slots.PRESENT)) == 0) {
            return !Slots.validate(entry, tick) ? OVERTAKEN : (flags & Slots.DESTROYED) != 0 ? DESTROYED : LEFT;
        }
        long record = open();
        if (!encoder.write(bytes, entry, key & View.ACCESS, basis)) {
            bytes.rewind(record);
            return OVERTAKEN;
        }
        long header = bytes.at(record);
        int facts = (encoder.hasWholes ? HAS_WHOLES : 0)
                | (encoder.still ? STILL : 0)
                | (encoder.full ? FULL : 0)
                | ((flags & Slots.COMMON) != 0 ? COMMON : 0);
        Memory.putInt(header + NEXT, next);
        Memory.putInt(header + KEY, key | facts);
        Memory.putLong(header + SAME_FROM, encoder.sameFrom);
        Memory.putLong(header + SAME_UNTIL, encoder.sameUntil);
        Memory.putLong(header + BITS, Long.rotateLeft(bytes.position() - 8 * (record + HEADER), Integer.SIZE));
        Memory.putLong(heads + (long) Long.BYTES * slot, (long) epoch << 32 | record >>> 3);
        return record;
    }
}
