package io.shadowring.wire;

import io.shadowring.layout.Cmd;
import io.shadowring.layout.Kind;
import io.shadowring.offheap.BitReader;
import io.shadowring.offheap.BitWriter;
import io.shadowring.offheap.Memory;
import io.shadowring.offheap.Utf8;

/** One value of a row: how it is stored, compared, copied, and sent in absolute form. */
public final class ValueCodec {
    /** A range of up to this many bits is sent at its full width, and a wider one as a distance from the default. */
    private static final int FIXED_WIDTH = 12;

    private static final int LENGTH_ORDER = 3;

    private ValueCodec() {}

    public static long load(Cmd cmd, long row) {
        return cmd.isWide() ? Memory.getLong(row + cmd.offset()) : Memory.getInt(row + cmd.offset());
    }

    public static void store(Cmd cmd, long row, long bits) {
        if (cmd.isWide()) {
            Memory.putLong(row + cmd.offset(), bits);
        } else {
            Memory.putInt(row + cmd.offset(), (int) bits);
        }
    }

    /** The length of a run of bytes, kept within its bounds even if the row is being overwritten. */
    public static int length(Cmd cmd, long row) {
        return (int) Math.min(Integer.toUnsignedLong(Memory.getInt(row + cmd.offset())), cmd.max());
    }

    /** Whether two rows have the same scalar or the same run of bytes. */
    public static boolean equal(Cmd cmd, long a, long b) {
        return cmd.kind().isBytes()
                ? Memory.equal(a + cmd.offset(), b + cmd.offset(), Integer.BYTES + length(cmd, a))
                : load(cmd, a) == load(cmd, b);
    }

    public static void copyBytes(Cmd cmd, long from, long to) {
        Memory.copy(from + cmd.offset(), to + cmd.offset(), Memory.align(Integer.BYTES + length(cmd, from)));
    }

    static void write(BitWriter out, Cmd cmd, long row) {
        Kind kind = cmd.kind();
        if (kind == Kind.FLOAT) {
            out.put(Integer.toUnsignedLong(Memory.getInt(row + cmd.offset())), Float.SIZE);
        } else if (kind.isWhole()) {
            if (width(cmd) <= FIXED_WIDTH) {
                out.putWide(load(cmd, row) - cmd.min(), width(cmd));
            } else {
                out.putSized(zigzag(load(cmd, row) - cmd.defaultBits()));
            }
        } else if (kind == Kind.DOUBLE) {
            out.putWide(load(cmd, row), Double.SIZE);
        } else if (kind == Kind.REFERENCE) {
            Handles.write(out, load(cmd, row));
        } else if (kind.isBytes()) {
            int length = length(cmd, row);
            out.putGolomb(length, LENGTH_ORDER);
            out.putBytes(row + cmd.offset() + Integer.BYTES, length);
        }
    }

    static void read(BitReader in, Cmd cmd, long row) {
        Kind kind = cmd.kind();
        if (kind == Kind.FLOAT) {
            Memory.putInt(row + cmd.offset(), (int) in.get(Float.SIZE));
        } else if (kind.isWhole()) {
            boolean fixed = width(cmd) <= FIXED_WIDTH;
            storeChecked(
                    in, cmd, row, fixed ? cmd.min() + in.get(width(cmd)) : cmd.defaultBits() + unzigzag(in.getSized()));
        } else if (kind == Kind.DOUBLE) {
            store(cmd, row, in.getWide(Double.SIZE));
        } else if (kind == Kind.REFERENCE) {
            store(cmd, row, Handles.read(in));
        } else if (kind.isBytes()) {
            int length = (int) in.getGolomb(LENGTH_ORDER, cmd.max());
            long bytes = row + cmd.offset() + Integer.BYTES;
            Memory.putInt(row + cmd.offset(), length);
            in.getBytes(bytes, length);
            if (kind == Kind.STRING && !in.failed() && !Utf8.isValid(bytes, length)) {
                in.fail();
            }
        }
    }

    static void storeChecked(BitReader in, Cmd cmd, long row, long bits) {
        if (bits < cmd.min() || bits > cmd.max()) {
            in.fail();
        }
        store(cmd, row, bits);
    }

    static long zigzag(long value) {
        return value << 1 ^ value >> 63;
    }

    static long unzigzag(long value) {
        return value >>> 1 ^ -(value & 1);
    }

    private static int width(Cmd cmd) {
        return 64 - Long.numberOfLeadingZeros(cmd.max() - cmd.min());
    }
}
