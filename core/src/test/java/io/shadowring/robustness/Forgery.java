package io.shadowring.robustness;

import java.util.Arrays;
import java.util.BitSet;
import org.agrona.concurrent.UnsafeBuffer;

/** A packet that no honest peer would send, written by hand. */
final class Forgery {
    static final int FRAGMENT = 2;
    static final int EVENTS = 3;
    static final int ACK = 4;

    private final BitSet bits = new BitSet();
    private int size;

    /** Starts with a type and some varints. */
    Forgery(int type, long... varints) {
        bits(type, 8);
        for (long varint : varints) {
            long rest = varint;
            for (; rest >= 0x80; rest >>>= 7) {
                bits(rest | 0x80, 8);
            }
            bits(rest, 8);
        }
    }

    /** An ack of every sequence number up to one. */
    static UnsafeBuffer ackOfAll(long highest) {
        return new Forgery(ACK, 0, highest).golomb(highest).bits(0, 1).finish();
    }

    Forgery bits(long value, int count) {
        for (int i = 0; i < count; i++) {
            bits.set(size++, (value >>> i & 1) != 0);
        }
        return this;
    }

    /** An Exp-Golomb value in its escape form, which is the same for every order. */
    Forgery golomb(long value) {
        return bits(0, 24).bits(value, 64);
    }

    UnsafeBuffer finish() {
        return new UnsafeBuffer(Arrays.copyOf(bits.toByteArray(), (size + 7) / 8));
    }
}
