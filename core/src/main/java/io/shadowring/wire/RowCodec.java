package io.shadowring.wire;

import io.shadowring.layout.Cmd;
import io.shadowring.offheap.BitReader;
import io.shadowring.offheap.BitWriter;
import org.jspecify.annotations.Nullable;

/**
 * Some values of a row, for actors, items and events alike. One thread owns an instance.
 *
 * <p>The values come in two groups, each of which may be absent: the whole numbers, last, and all the others, first. A
 * collection in the mask takes no bits here; its items follow the row.
 */
public final class RowCodec {
    /** In the result of {@link #readGroups}: the row has values that are not whole numbers. */
    public static final int OTHERS = 1;
    /** In the result of {@link #readGroups}: the row has whole numbers. */
    public static final int WHOLES = 2;

    private final Subset subset;
    private final long[] ownMask = new long[LayoutFormat.MAX_WORDS];
    private @Nullable Meter meter;

    /** A codec for rows of at most this many cmds. */
    public RowCodec(int mostCmds) {
        subset = new Subset(mostCmds);
    }

    public void meter(@Nullable Meter newMeter) {
        meter = newMeter;
    }

    public static boolean hasWholes(RowFormat format, long[] mask) {
        long any = 0;
        for (int word = 0; word < format.words; word++) {
            any |= mask[word] & format.wholeMask[word];
        }
        return any != 0;
    }

    /** Writes what differs from the defaults. */
    public void writeWhole(BitWriter out, RowFormat format, long row) {
        format.differences(row, format.defaults, ownMask);
        writeAbsolute(out, format, row, ownMask);
    }

    /** Reads what {@link #writeWhole} wrote, into a row of undefined contents. */
    public void readWhole(BitReader in, RowFormat format, long row) {
        format.reset(row);
        readAbsolute(in, format, row, ownMask, readGroups(in, format));
    }

    public void writeAbsolute(BitWriter out, RowFormat format, long row, long[] mask) {
        if (writeOthers(out, format, row, mask)) {
            select(format, mask, 0);
            writeSubset(out, format.wholes, row);
        }
    }

    /**
     * How {@link #writeAbsolute} starts for some of {@link RowFormat#plainFloats}: {@link RowFormat#floatsStartBits} bits.
     * The floats follow as they are. This is a <em>move</em>, the commonest record by far.
     */
    public static long floatsStart(RowFormat format, long cells) {
        long bitmap = 0;
        for (long left = cells; left != 0; left &= left - 1) {
            bitmap |= 1L << format.rankAtCell[Long.numberOfTrailingZeros(left)];
        }
        return bitmap << 1 | 1;
    }

    /** Writes a move. */
    public static void writeFloats(BitWriter out, RowFormat format, long row, long cells) {
        out.put(floatsStart(format, cells), format.floatsStartBits);
        out.putInts(row, cells);
    }

    /** The inverse of {@link #floatsStart}: the cells of the move that starts with these bits, or 0 if no move does. */
    public static long floatsCells(RowFormat format, long bits) {
        if (format.plainFloats == 0 || (bits & 1) == 0) {
            return 0;
        }
        long cells = 0;
        for (long bitmap = bits >>> 1 & ((1L << format.others.length) - 1); bitmap != 0; bitmap &= bitmap - 1) {
            cells |= 1L << format.otherCells[Long.numberOfTrailingZeros(bitmap)];
        }
        return (cells & ~format.plainFloats) == 0 ? cells : 0;
    }

    /** As {@link #writeAbsolute}, with all visible whole numbers as differences if the mask has any. */
    public void writeRelative(
            BitWriter out, RowFormat format, long row, long[] mask, long[] visible, Differences differences) {
        if (writeOthers(out, format, row, mask)) {
            differences.write(out, format, row, visible, meter);
        }
    }

    /** Reads which groups follow: {@link #OTHERS}, {@link #WHOLES}, both or neither. */
    public static int readGroups(BitReader in, RowFormat format) {
        int likelier = format.wholesFirst ? WHOLES : OTHERS;
        if (in.getBit()) {
            return likelier;
        }
        if (in.getBit()) {
            return likelier ^ (OTHERS | WHOLES);
        }
        return in.getBit() ? OTHERS | WHOLES : 0;
    }

    /** Reads the named groups in absolute form into a row, and adds their cmds to a mask. */
    public void readAbsolute(BitReader in, RowFormat format, long row, long[] mask, int groups) {
        if ((groups & OTHERS) != 0) {
            readSubset(in, format.others, row, mask);
        }
        if ((groups & WHOLES) != 0) {
            readSubset(in, format.wholes, row, mask);
        }
    }

    static void measure(@Nullable Meter meter, Cmd cmd, BitWriter out, long start) {
        if (meter != null) {
            meter.onValue(cmd, out.position() - start);
        }
    }

    /** Writes which groups follow and the first of them, and returns whether the whole numbers must follow. */
    private boolean writeOthers(BitWriter out, RowFormat format, long row, long[] mask) {
        boolean wholes = hasWholes(format, mask);
        long floats = mask[0] & ~format.wholeMask[0];
        if (floats != 0 && (floats & ~format.plainFloats) == 0 && meter == null) {
            // With whole numbers to follow, a move's first bit is the last of the three that say so.
            out.put(0, wholes ? 2 : 0);
            writeFloats(out, format, row, floats);
            return wholes;
        }
        select(format, mask, -1L);
        boolean others = subset.count() > 0;
        if (others == wholes) {
            out.put(wholes ? 4 : 0, 3);
        } else {
            int bits = wholes == format.wholesFirst ? 1 : 2;
            out.put(bits, bits);
        }
        if (others) {
            writeSubset(out, format.others, row);
        }
        return wholes;
    }

    /** Puts the mask's whole numbers in the subset, or with {@code invert} all ones, its other cmds. */
    private void select(RowFormat format, long[] mask, long invert) {
        subset.clear();
        for (int word = 0; word < format.words; word++) {
            for (long cells = mask[word] & (format.wholeMask[word] ^ invert); cells != 0; cells &= cells - 1) {
                subset.add(format.rankAtCell[word << 6 | Long.numberOfTrailingZeros(cells)]);
            }
        }
    }

    private void writeSubset(BitWriter out, Cmd[] group, long row) {
        subset.write(out, group.length);
        for (int i = 0; i < subset.count(); i++) {
            Cmd cmd = group[subset.get(i)];
            long start = out.position();
            ValueCodec.write(out, cmd, row);
            measure(meter, cmd, out, start);
        }
    }

    private void readSubset(BitReader in, Cmd[] group, long row, long[] mask) {
        subset.read(in, group.length);
        for (int i = 0; i < subset.count(); i++) {
            Cmd cmd = group[subset.get(i)];
            ValueCodec.read(in, cmd, row);
            RowFormat.add(mask, cmd);
        }
    }
}
