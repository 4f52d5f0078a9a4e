package io.shadowring.wire;

import io.shadowring.offheap.BitReader;
import io.shadowring.offheap.BitWriter;
import java.util.stream.IntStream;

/**
 * What comes before a record in a packet: the slots skipped since the last record, and its kind. This is the only part
 * that depends on a record's neighbours, so the rest is shared between connections. An instance reads.
 */
public final class RecordPrefix {
    /** Changes since the baseline in the packet's header. */
    public static final int UPDATE = 0;
    /** Changes since a baseline of the record's own. */
    public static final int REPAIR = 1;
    /** Everything that differs from the defaults. */
    public static final int FULL = 2;
    /** The actor is no longer visible. The low bits of the slot's generation follow; an older tenant was destroyed. */
    public static final int LEFT = 3;
    /** The actor is no more. */
    public static final int DESTROYED = 4;

    /** Bits for the age of a baseline. */
    public static final int LAG_BITS = 5;
    /** The greatest distance from the baseline to the one before it, which shares a byte with the lag. */
    public static final int MAX_SPAN = 7;
    /** A state body starts with that byte and the number of records. */
    public static final int BODY_HEADER_BYTES = 3;

    public static final int LEFT_GENERATION_BITS = 16;

    public static final int MAX_BITS = 56;

    private static final int GAP_ORDER = 3;

    /** Looking the usual codes up spares each record a branch that cannot be predicted. */
    private static final long[] SHORT_UPDATES =
            IntStream.range(0, 1024).mapToLong(gap -> compute(gap, UPDATE, 0)).toArray();

    private int slot;
    private int kind;
    private int lag;

    /** A prefix as a code for {@link BitWriter#putCode}. */
    public static long code(int gap, int kind, int lag) {
        return kind == UPDATE && gap < SHORT_UPDATES.length ? SHORT_UPDATES[gap] : compute(gap, kind, lag);
    }

    private static long compute(int gap, int kind, int lag) {
        if (kind == UPDATE) {
            return gap == 0 ? 0b1_1 : BitWriter.join(0b1_10, BitWriter.golombCode(gap - 1L, GAP_ORDER));
        }
        long code = BitWriter.join(0b1_0000 | (kind - 1L) << 2, BitWriter.golombCode(gap, GAP_ORDER));
        return kind == REPAIR ? BitWriter.join(code, 1L << LAG_BITS | lag) : code;
    }

    public void restart() {
        slot = -1;
    }

    public void read(BitReader in, int packetLag) {
        kind = UPDATE;
        lag = packetLag;
        long gap = 0;
        if (!in.getBit()) {
            if (in.getBit()) {
                gap = in.getGolomb(GAP_ORDER, Handles.SLOT_LIMIT) + 1;
            } else {
                kind = (int) in.get(2) + 1;
                gap = in.getGolomb(GAP_ORDER, Handles.SLOT_LIMIT);
                lag = kind == REPAIR ? (int) in.get(LAG_BITS) : 0;
            }
        }
        slot += (int) gap + 1;
        if (slot >= Handles.SLOT_LIMIT) {
            in.fail();
        }
    }

    public int slot() {
        return slot;
    }

    public int kind() {
        return kind;
    }

    /** The age in ticks of the record's baseline, or 0 if its values are absolute. */
    public int lag() {
        return lag;
    }
}
