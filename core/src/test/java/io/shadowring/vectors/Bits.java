package io.shadowring.vectors;

import java.util.ArrayList;
import java.util.List;

/** The codes, read from a packet. */
final class Bits {
    private final byte[] bytes;
    private int position;

    /** The reason that a packet is dropped, as its message. */
    static final class Dropped extends RuntimeException {
        private static final long serialVersionUID = 1;

        Dropped(String receipt) {
            super(receipt, null, false, false);
        }
    }

    Bits(byte[] bytes) {
        this.bytes = bytes;
    }

    static void wellFormed(boolean holds) {
        if (!holds) {
            throw new Dropped("MALFORMED");
        }
    }

    static void fresh(boolean holds) {
        if (!holds) {
            throw new Dropped("STALE");
        }
    }

    static long within(long value, long min, long max) {
        wellFormed(value >= min && value <= max);
        return value;
    }

    static long signed(long value) {
        return (value & 1) == 0 ? value >>> 1 : ~(value >>> 1);
    }

    static int lengthOf(long value) {
        return Long.SIZE - Long.numberOfLeadingZeros(value);
    }

    boolean bit() {
        wellFormed(position < 8 * bytes.length);
        return (bytes[position / 8] >> position++ % 8 & 1) != 0;
    }

    long u(int count) {
        long value = 0;
        for (int i = 0; i < count; i++) {
            value |= (bit() ? 1L : 0L) << i;
        }
        return value;
    }

    long varint() {
        long value = 0;
        for (int i = 0; ; i++) {
            wellFormed(i < 9);
            value |= u(7) << 7 * i;
            if (!bit()) {
                return within(value, 0, (1L << 62) - 1);
            }
        }
    }

    long golomb(int order) {
        for (int zeros = 0; zeros < 24; zeros++) {
            if (bit()) {
                return ((1L << zeros) + u(zeros) - 1 << order) + u(order);
            }
        }
        return u(64);
    }

    long sized() {
        int length = (int) within(golomb(2), 0, 64);
        return length == 0 ? 0 : (1L << length - 1) + u(length - 1);
    }

    <T> T oneOf(List<T> choices) {
        return choices.get((int) within(u(lengthOf(Math.max(0, choices.size() - 1))), 0, choices.size() - 1));
    }

    long handle() {
        long slot = within(sized(), 0, 0xFFFFFFFFL);
        return within(sized(), 0, 0xFFFFFFFFL) << 32 | slot;
    }

    <T> List<T> subset(List<T> all) {
        List<T> members = new ArrayList<>();
        if (all.size() <= 16) {
            for (T candidate : all) {
                if (bit()) {
                    members.add(candidate);
                }
            }
            return members;
        }
        for (long next = 0; ; next++) {
            if (!bit()) {
                if (!bit()) {
                    return members;
                }
                next += within(golomb(2), 0, all.size()) + 1;
            }
            members.add(all.get((int) within(next, 0, all.size() - 1)));
        }
    }

    byte[] bytes(long length) {
        byte[] run = new byte[(int) within(length, 0, bytes.length)];
        for (int i = 0; i < run.length; i++) {
            run[i] = (byte) u(8);
        }
        return run;
    }

    void end() {
        int left = 8 * bytes.length - position;
        wellFormed(left < 8 && u(left) == 0);
    }
}
