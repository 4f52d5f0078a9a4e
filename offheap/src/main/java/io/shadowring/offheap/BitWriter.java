package io.shadowring.offheap;

/** Writes bits, lowest first, to a block that grows. One thread owns it. {@link BitReader} is its inverse. */
public final class BitWriter {
    /** The most bits that one {@link #put} takes. */
    public static final int MAX_BITS = 56;
    /** After this many leading zeros an Exp-Golomb code is followed by the plain 64-bit value. */
    static final int GOLOMB_ESCAPE = 24;
    /** The order of the Exp-Golomb code for the length in {@link #putSized}. */
    static final int SIZED_ORDER = 2;

    private static final int PADDING = 40;

    private final Pool pool;
    private long address;
    private long capacity;
    private long position;
    private long partialByte;

    public BitWriter(Pool pool) {
        this.pool = pool;
        capacity = 256;
        address = pool.allocate(capacity);
    }

    /** The address of a byte offset, which holds until the next write. */
    public long at(long offset) {
        return address + offset;
    }

    /** Bits written. */
    public long position() {
        return position;
    }

    /** Bytes written, counting a partial one. */
    public long bytes() {
        return (position + 7) >>> 3;
    }

    /** Drops everything from a byte offset on. */
    public void rewind(long offset) {
        position = offset << 3;
        partialByte = 0;
    }

    /** Pads to a byte boundary with zeros, then leaves room for the caller to fill. Returns the room's offset. */
    public long skipBytes(long length) {
        long offset = bytes();
        reserve(length + 1);
        rewind(offset + length);
        return offset;
    }

    /** Writes a value that fits in {@code bits}, at most {@link #MAX_BITS}. */
    public void put(long value, int bits) {
        reserve(0);
        int filled = (int) position & 7;
        long word = partialByte | value << filled;
        Memory.putLong(address + (position >>> 3), word);
        partialByte = word >>> ((filled + bits) & ~7);
        position += bits;
    }

    /** Writes the ints of an array in memory whose indices are the bits of a mask. */
    public void putInts(long array, long indices) {
        reserve((long) Long.SIZE * Integer.BYTES);
        int filled = (int) position & 7;
        long to = address + (position >>> 3);
        long carry = partialByte;
        for (long left = indices; left != 0; left &= left - 1, to += Integer.BYTES) {
            long word = carry
                    | Integer.toUnsignedLong(Memory.getInt(array + 4L * Long.numberOfTrailingZeros(left))) << filled;
            Memory.putLong(to, word);
            carry = word >>> Integer.SIZE;
        }
        partialByte = carry;
        position = (to - address) << 3 | filled;
    }

    /**
     * Writes a code, and then bits from memory outside this writer that is readable for 24 bytes past them. The room must have
     * been {@linkplain #reserve reserved}, and a run of these calls must end with {@link #endCopying}.
     */
    public void copyAfterCode(long code, long source, long bits) {
        moveTo(copyAfterCode(bitAddress(), code, source, bits));
    }

    /** The address of the position in bits. A loop keeps this in a register, where a field would be read again after each store. */
    public long bitAddress() {
        return (address << 3) + position;
    }

    public void moveTo(long bitAddress) {
        position = bitAddress - (address << 3);
    }

    /** The same as {@link #copyAfterCode(long, long, long)} at a {@link #bitAddress}. Returns the next. */
    public static long copyAfterCode(long position, long code, long source, long bits) {
        int length = codeBits(code);
        int filled = (int) position & 7;
        long at = position >>> 3;
        // The bits above the position are whatever followed the last source.
        long word = (Memory.getByte(at) & ~(-1L << filled)) | (code ^ 1L << length) << filled;
        Memory.putLong(at, word);
        long start = position + length;
        int shift = (int) start & 7;
        long to = start >>> 3;
        long carry = word >>> ((filled + length) & ~7);
        // Three words at a time, whatever the length, so that most calls never loop.
        for (long done = 0; ; done += 3 * Long.BYTES) {
            long first = Memory.getLong(source + done);
            long second = Memory.getLong(source + done + 8);
            long third = Memory.getLong(source + done + 16);
            Memory.putLong(to + done, carry | first << shift);
            Memory.putLong(to + done + 8, first >>> 1 >>> ~shift | second << shift);
            Memory.putLong(to + done + 16, second >>> 1 >>> ~shift | third << shift);
            if (shift + bits <= Byte.SIZE * done + 3 * Long.SIZE) {
                break;
            }
            carry = third >>> 1 >>> ~shift;
        }
        return start + bits;
    }

    /** Clears what {@link #copyAfterCode} left above the position. */
    public void endCopying() {
        partialByte = Memory.getByte(address + (position >>> 3)) & ~(-1L << (position & 7));
        Memory.putByte(address + (position >>> 3), (byte) partialByte);
    }

    /** Writes a <em>code</em>: the bits below the highest one that is set, at most {@link #MAX_BITS}. */
    public void putCode(long code) {
        put(code ^ Long.highestOneBit(code), codeBits(code));
    }

    public static int codeBits(long code) {
        return 63 - Long.numberOfLeadingZeros(code);
    }

    /** One code and then another. */
    public static long join(long first, long second) {
        return first ^ (second ^ 1) << codeBits(first);
    }

    /** The Exp-Golomb code of a value whose high part is below the escape. */
    public static long golombCode(long value, int order) {
        long high = (value >>> order) + 1;
        int zeros = codeBits(high);
        return join((high << 1 | 1) << zeros, 1L << order | (value & ((1L << order) - 1)));
    }

    public void putBit(boolean bit) {
        put(bit ? 1 : 0, 1);
    }

    /** Writes the low {@code bits} of a value, at most 64. */
    public void putWide(long value, int bits) {
        if (bits <= MAX_BITS) {
            put(value & ((1L << bits) - 1), bits);
        } else {
            put(value & 0xFFFFFFFFL, 32);
            put(value >>> 32 & ((1L << (bits - 32)) - 1), bits - 32);
        }
    }

    /** Writes an unsigned value as an Exp-Golomb code, which suits values near {@code 2^order}. */
    public void putGolomb(long value, int order) {
        long high = value >>> order;
        if (high < 0 || high >= (1 << GOLOMB_ESCAPE) - 1) {
            put(0, GOLOMB_ESCAPE);
            putWide(value, 64);
        } else if (order <= MAX_BITS - 2 * GOLOMB_ESCAPE) {
            putCode(golombCode(value, order));
        } else {
            putCode(golombCode(high, 0));
            putWide(value, order);
        }
    }

    /** Writes an unsigned value of unknown size: its length in bits, then all but its top bit. */
    public void putSized(long value) {
        int length = 64 - Long.numberOfLeadingZeros(value);
        long code = golombCode(length, SIZED_ORDER);
        if (length <= Integer.SIZE) {
            // The top bit of the value ends the code.
            putCode(join(code, value == 0 ? 1 : value));
        } else {
            putCode(code);
            putWide(value, length - 1);
        }
    }

    /** Appends whole bytes from memory outside this writer, reading nothing past them. */
    public void putBytes(long source, int length) {
        int bulk = Math.max(0, length - 3 * Long.BYTES);
        if (bulk > 0) {
            reserve(bulk);
            copyAfterCode(1, source, (long) Byte.SIZE * bulk);
            endCopying();
        }
        int i = bulk;
        for (; i + Integer.BYTES <= length; i += Integer.BYTES) {
            put(Integer.toUnsignedLong(Memory.getInt(source + i)), Integer.SIZE);
        }
        for (; i < length; i++) {
            put(Memory.getByte(source + i) & 0xFF, Byte.SIZE);
        }
    }

    /** Makes room for some more bytes. */
    public void reserve(long length) {
        if ((position >>> 3) + length + PADDING > capacity) {
            grow(length);
        }
    }

    private void grow(long length) {
        long grown = Long.highestOneBit((position >>> 3) + length + PADDING) << 1;
        address = pool.resizePrivate(address, capacity, grown, bytes());
        capacity = grown;
    }
}
