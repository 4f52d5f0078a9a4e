package io.shadowring.offheap;

/**
 * Reads what a {@link BitWriter} wrote. One thread owns it.
 *
 * <p>It never reads outside its input: past the end it returns arbitrary values and {@link #failed()} turns true, so a
 * decoder checks once per loop instead of once per read.
 */
public final class BitReader {
    /** Bytes that must be readable after the input. */
    public static final int PADDING = 8;

    private long address;
    private long limit;
    private long position;

    /** A reader with no input yet. */
    public BitReader() {}

    public void wrap(long newAddress, long bytes) {
        address = newAddress;
        limit = bytes << 3;
        position = 0;
    }

    public long position() {
        return position;
    }

    /** Goes to another {@link #position()}. */
    public void seek(long other) {
        position = other;
    }

    /** Bits left, negative after a failure. */
    public long remaining() {
        return limit - position;
    }

    /** Whether a read passed the end, or the caller found the input invalid. */
    public boolean failed() {
        return position > limit;
    }

    public void fail() {
        position = limit + 1;
    }

    /** Whether all is read, but for zeros that pad the last byte. */
    public boolean finished() {
        return remaining() >= 0 && remaining() < 8 && (peek() & ((1L << remaining()) - 1)) == 0;
    }

    public long get(int bits) {
        long value = peek() & ((1L << bits) - 1);
        position += bits;
        return value;
    }

    /** Reads the ints of an array in memory whose indices are the bits of a mask. */
    public void getInts(long array, long indices) {
        long at = position;
        for (long left = indices; left != 0; left &= left - 1, at += Integer.SIZE) {
            Memory.putInt(array + 4L * Long.numberOfTrailingZeros(left), (int) peek(at));
        }
        position = at;
    }

    public boolean getBit() {
        return get(1) != 0;
    }

    public long getWide(int bits) {
        return bits <= BitWriter.MAX_BITS ? get(bits) : get(32) | get(bits - 32) << 32;
    }

    public long getGolomb(int order) {
        long bits = peek();
        int zeros = Long.numberOfTrailingZeros(bits);
        if (zeros >= BitWriter.GOLOMB_ESCAPE) {
            position += BitWriter.GOLOMB_ESCAPE;
            return getWide(64);
        }
        position += 2L * zeros + 1;
        long top = 1L << zeros;
        long high = (top | (bits >>> (zeros + 1) & (top - 1))) - 1;
        return high << order | getWide(order);
    }

    /** Reads an Exp-Golomb value, failing and returning 0 unless it lies from 0 to {@code max}. */
    public long getGolomb(int order, long max) {
        long value = getGolomb(order);
        if (value < 0 || value > max) {
            fail();
            return 0;
        }
        return value;
    }

    public long getSized() {
        int length = (int) getGolomb(BitWriter.SIZED_ORDER, 64);
        return length == 0 ? 0 : 1L << (length - 1) | getWide(length - 1);
    }

    public void getBytes(long target, int length) {
        if (8L * length > remaining()) {
            fail();
            return;
        }
        int i = 0;
        for (; i + 8 <= length; i += 7) {
            Memory.putLong(target + i, get(BitWriter.MAX_BITS));
        }
        for (; i < length; i++) {
            Memory.putByte(target + i, (byte) get(8));
        }
    }

    /** The next {@link BitWriter#MAX_BITS} bits or more, which stay unread. */
    public long peek() {
        return peek(position);
    }

    private long peek(long at) {
        return Memory.getLong(address + ((at < limit ? at : limit) >>> 3)) >>> (at & 7);
    }
}
