package io.shadowring.wire;

import io.shadowring.offheap.BitReader;
import io.shadowring.offheap.BitWriter;

/** Some of the numbers below a known size, ascending: a bit each for a small size, and gaps for a large one. */
final class Subset {
    static final int BITMAP_SIZE = 16;

    private static final int GAP_ORDER = 2;

    private final int[] members;
    private int count;

    Subset(int largestSize) {
        members = new int[largestSize];
    }

    int count() {
        return count;
    }

    int get(int index) {
        return members[index];
    }

    void clear() {
        count = 0;
    }

    void add(int member) {
        members[count++] = member;
    }

    void write(BitWriter out, int size) {
        if (size <= BITMAP_SIZE) {
            long bitmap = 0;
            for (int i = 0; i < count; i++) {
                bitmap |= 1L << members[i];
            }
            out.put(bitmap, size);
            return;
        }
        for (int i = 0, next = 0; i < count; next = members[i++] + 1) {
            if (members[i] == next) {
                out.put(1, 1);
            } else {
                out.put(2, 2);
                out.putGolomb(members[i] - next - 1L, GAP_ORDER);
            }
        }
        out.put(0, 2);
    }

    void read(BitReader in, int size) {
        count = 0;
        if (size <= BITMAP_SIZE) {
            for (long bitmap = in.get(size); bitmap != 0; bitmap &= bitmap - 1) {
                add(Long.numberOfTrailingZeros(bitmap));
            }
            return;
        }
        for (int next = 0; ; next++) {
            if (!in.getBit()) {
                if (!in.getBit()) {
                    return;
                }
                next += (int) in.getGolomb(GAP_ORDER, size) + 1;
            }
            if (next >= size) {
                in.fail();
                return;
            }
            add(next);
        }
    }
}
