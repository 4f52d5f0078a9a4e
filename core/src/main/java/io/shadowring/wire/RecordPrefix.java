package io.shadowring.wire;

import io.shadowring.offheap.BitReader;
import io.shadowring.offheap.BitWriter;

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
    /** The actor is no longer visible. */
    public static final int LEFT = 3;
    /** The actor is no more. */
    public static final int DESTROYED = 4;

    /** Bits for the age of a baseline. */
    public static final int LAG_BITS = 5;
    /** The greatest distance from the baseline to the one before it, which shares a byte with the lag. */
    public static final int MAX_SPAN = 7;
    /** A state body starts with that byte and the number of records. */
    public static final int BODY_HEADER_BYTES = 3;

    public static final int MAX_BITS = 56;

    private static final int GAP_ORDER = 3;

    private int slot;
    private int kind;
    private int lag;

    /** No prefix with a gap up to this one is longer. */
    public static int maxBits(int kind, int gap) {
        int gapBits = 2 * (31 - Integer.numberOfLeadingZeros((gap >>> GAP_ORDER) + 1)) + 1 + GAP_ORDER;
        return gapBits + (kind == UPDATE ? 2 : kind == REPAIR ? 4 + LAG_BITS : 4);
    }

    public static void write(BitWriter out, int gap, int kind, int lag) {
        if (kind != UPDATE) {
            out.put((long) (kind - 1) << 2, 4);
            out.putGolomb(gap, GAP_ORDER);
            out.put(kind == REPAIR ? lag : 0, kind == REPAIR ? LAG_BITS : 0);
        } else if (gap == 0) {
            out.put(1, 1);
        } else {
            out.put(2, 2);
            out.putGolomb(gap - 1L, GAP_ORDER);
        }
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
