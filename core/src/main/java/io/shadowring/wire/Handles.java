package io.shadowring.wire;

import io.shadowring.offheap.BitReader;
import io.shadowring.offheap.BitWriter;

/** An actor's handle is its slot in the low half, and in the high half the slot's generation, which is never zero. */
public final class Handles {
    /** Slots are below this. */
    public static final int SLOT_LIMIT = 1 << 24;

    public static final long GENERATION_MASK = 0xFFFFFFFF00000000L;

    private Handles() {}

    public static long of(int slot, int generation) {
        return (long) generation << 32 | Integer.toUnsignedLong(slot);
    }

    public static int slot(long handle) {
        return (int) handle;
    }

    public static int generation(long handle) {
        return (int) (handle >>> 32);
    }

    public static String describe(long handle) {
        return handle + " (slot " + Integer.toUnsignedString(slot(handle)) + ", generation "
                + Integer.toUnsignedString(generation(handle)) + ")";
    }

    public static void write(BitWriter out, long handle) {
        out.putSized(handle & 0xFFFFFFFFL);
        out.putSized(handle >>> 32);
    }

    public static long read(BitReader in) {
        long slot = in.getSized();
        long generation = in.getSized();
        if ((slot | generation) >>> 32 != 0) {
            in.fail();
        }
        return generation << 32 | slot;
    }
}
