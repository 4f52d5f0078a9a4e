package io.shadowring.offheap;

import java.nio.ByteOrder;
import org.agrona.BufferUtil;
import org.agrona.DirectBuffer;
import org.agrona.MutableDirectBuffer;
import org.agrona.UnsafeApi;

/**
 * Little-endian reads and writes at block addresses, from any thread.
 *
 * <p>Addresses are trusted. With {@code -Dshadowring.checkAddresses=true}, meant for tests and fuzzing, an access
 * outside every pool throws instead of faulting.
 */
public final class Memory {
    static final boolean CHECKED = Boolean.getBoolean("shadowring.checkAddresses");

    /** Below this length a word loop beats the call into the VM's copy routine. */
    private static final int SHORT_RUN = 128;

    private Memory() {}

    /** Fails with the cure if this JVM cannot run the engine. */
    public static void requireAccess() {
        Module base = Object.class.getModule();
        Module agrona = DirectBuffer.class.getModule();
        if (!base.isExported("jdk.internal.misc", agrona)) {
            throw new IllegalStateException("Shadowring needs the JVM flag --add-opens java.base/jdk.internal.misc="
                    + (agrona.isNamed() ? agrona.getName() : "ALL-UNNAMED"));
        }
        if (!ByteOrder.nativeOrder().equals(ByteOrder.LITTLE_ENDIAN)) {
            throw new IllegalStateException("Shadowring needs a little-endian processor");
        }
    }

    private static long at(long address, long length) {
        if (CHECKED && length != 0) {
            MappedRanges.require(address, length);
        }
        return address;
    }

    public static byte getByte(long address) {
        return UnsafeApi.getByte(at(address, 1));
    }

    public static void putByte(long address, byte value) {
        UnsafeApi.putByte(at(address, 1), value);
    }

    public static short getShort(long address) {
        return UnsafeApi.getShort(at(address, 2));
    }

    public static void putShort(long address, short value) {
        UnsafeApi.putShort(at(address, 2), value);
    }

    public static int getInt(long address) {
        return UnsafeApi.getInt(at(address, 4));
    }

    public static void putInt(long address, int value) {
        UnsafeApi.putInt(at(address, 4), value);
    }

    public static long getLong(long address) {
        return UnsafeApi.getLong(at(address, 8));
    }

    public static void putLong(long address, long value) {
        UnsafeApi.putLong(at(address, 8), value);
    }

    public static float getFloat(long address) {
        return UnsafeApi.getFloat(at(address, 4));
    }

    public static void putFloat(long address, float value) {
        UnsafeApi.putFloat(at(address, 4), value);
    }

    public static long getLongAcquire(long address) {
        return UnsafeApi.getLongAcquire(null, at(address, 8));
    }

    public static void putLongRelease(long address, long value) {
        UnsafeApi.putLongRelease(null, at(address, 8), value);
    }

    /** Copies between ranges that do not overlap, or downwards. */
    public static void copy(long from, long to, long length) {
        if (isShort(length)) {
            // With != the compiler leaves it a plain loop; unrolled, it takes longer to set up than to run.
            for (long i = 0; i != length; i += 8) {
                putLong(to + i, getLong(from + i));
            }
        } else {
            move(from, to, length);
        }
    }

    /** Copies between any ranges. */
    static void move(long from, long to, long length) {
        UnsafeApi.copyMemory(at(from, length), at(to, length), length);
    }

    public static void zero(long address, long length) {
        if (isShort(length)) {
            for (long i = 0; i != length; i += 8) {
                putLong(address + i, 0);
            }
        } else {
            UnsafeApi.setMemory(at(address, length), length, (byte) 0);
        }
    }

    private static boolean isShort(long length) {
        return (length & ~(SHORT_RUN - Long.BYTES)) == 0;
    }

    public static boolean equal(long a, long b, int length) {
        int i = 0;
        for (; i + 8 <= length; i += 8) {
            if (getLong(a + i) != getLong(b + i)) {
                return false;
            }
        }
        for (; i < length; i++) {
            if (getByte(a + i) != getByte(b + i)) {
                return false;
            }
        }
        return true;
    }

    /** Exchanges two ranges, rounded up to whole words. */
    public static void swap(long a, long b, int length) {
        for (int i = 0; i < length; i += 8) {
            long held = getLong(a + i);
            putLong(a + i, getLong(b + i));
            putLong(b + i, held);
        }
    }

    public static void copyIn(byte[] from, long to) {
        UnsafeApi.copyMemory(from, BufferUtil.ARRAY_BASE_OFFSET, null, at(to, from.length), from.length);
    }

    /** Copies from a caller's buffer, whose bounds are checked even when Agrona's own checks are off. */
    public static void copyIn(DirectBuffer from, int offset, long to, int length) {
        requireRange(from, offset, length);
        UnsafeApi.copyMemory(from.byteArray(), from.addressOffset() + offset, null, at(to, length), length);
    }

    /** Copies to a caller's buffer, whose bounds are checked even when Agrona's own checks are off. */
    public static void copyOut(long from, MutableDirectBuffer to, int offset, int length) {
        if (to.isExpandable() && offset >= 0) {
            to.checkLimit(offset + length);
        }
        requireRange(to, offset, length);
        UnsafeApi.copyMemory(null, at(from, length), to.byteArray(), to.addressOffset() + offset, length);
    }

    public static void requireRange(DirectBuffer buffer, int offset, int length) {
        if (offset < 0 || length < 0 || length > buffer.capacity() - offset) {
            throw new IndexOutOfBoundsException("range is outside the buffer: offset=" + offset + " length=" + length
                    + " capacity=" + buffer.capacity());
        }
    }

    /** Rounds a length up to whole words. */
    public static int align(int length) {
        return (length + 7) & ~7;
    }
}
