package io.shadowring.wire;

import io.shadowring.layout.Cmd;
import io.shadowring.layout.Kind;
import io.shadowring.layout.Shape;
import io.shadowring.offheap.Memory;
import io.shadowring.offheap.Pool;
import java.util.Arrays;
import java.util.function.Predicate;

/** A shape as the tables that the hot paths read, with its row of defaults. Immutable, so any thread may use it. */
public final class RowFormat {
    public final Shape shape;
    public final int cellBytes;
    public final int rowBytes;
    /** The length of a mask. */
    public final int words;
    /** The address of a row of defaults. */
    public final long defaults;

    public final Cmd[] cmdAtCell;
    public final Cmd[] byteRuns;
    public final Cmd[] collections;
    public final Cmd[] references;
    public final long[] allMask;
    public final long[] wideMask;
    /** The scalars of one cell. */
    public final long[] narrowMask;
    /** The whole numbers, which can be sent as differences. */
    public final long[] wholeMask;

    /** In a row of one mask word whose other cmds are chosen by a bitmap: the floats. Otherwise none. */
    public final long plainFloats;
    /** The bits before the floats in a record of nothing but those. */
    public final int floatsStartBits;

    final Cmd[] wholes;
    /** The cell of each of {@link #others}. */
    final int[] otherCells;

    final Cmd[] others;
    /** Each cmd's index in {@link #wholes} or {@link #others}. */
    final int[] rankAtCell;
    /** Whether whole numbers are the likelier group to change, and so have the shorter code. */
    final boolean wholesFirst;

    public RowFormat(Shape shape, Pool pool) {
        this.shape = shape;
        cellBytes = shape.cellBytes();
        rowBytes = shape.rowBytes();
        words = Math.max(1, (cellBytes / Shape.CELL_BYTES + 63) / 64);
        byteRuns = select(cmd -> cmd.kind().isBytes());
        collections = select(cmd -> cmd.kind().isCollection());
        references = select(cmd -> cmd.kind() == Kind.REFERENCE);
        wholes = select(cmd -> cmd.kind().isWhole());
        others = select(cmd -> !cmd.kind().isWhole());
        allMask = mask(cmd -> true);
        wideMask = mask(Cmd::isWide);
        narrowMask = mask(cmd -> cmd.kind().isScalar() && !cmd.isWide());
        wholeMask = mask(cmd -> cmd.kind().isWhole());
        wholesFirst =
                wholes.length > 0 && select(cmd -> cmd.kind() == Kind.FLOAT || cmd.kind() == Kind.DOUBLE).length == 0;
        plainFloats = words == 1 && others.length <= Subset.BITMAP_SIZE ? mask(cmd -> cmd.kind() == Kind.FLOAT)[0] : 0;
        floatsStartBits = 1 + others.length;
        otherCells = Arrays.stream(others).mapToInt(Cmd::cell).toArray();
        cmdAtCell = new Cmd[cellBytes / Shape.CELL_BYTES];
        rankAtCell = new int[cmdAtCell.length];
        defaults = pool.allocateZeroed(rowBytes);
        for (Cmd[] group : new Cmd[][] {wholes, others}) {
            for (int rank = 0; rank < group.length; rank++) {
                cmdAtCell[group[rank].cell()] = group[rank];
                rankAtCell[group[rank].cell()] = rank;
                putDefault(group[rank]);
            }
        }
    }

    public static boolean has(long[] mask, Cmd cmd) {
        return (mask[cmd.cell() >>> 6] >>> cmd.cell() & 1) != 0;
    }

    public static void add(long[] mask, Cmd cmd) {
        mask[cmd.cell() >>> 6] |= 1L << cmd.cell();
    }

    public long[] mask(Predicate<Cmd> included) {
        long[] mask = new long[words];
        shape.cmds().stream().filter(included).forEach(cmd -> add(mask, cmd));
        return mask;
    }

    private Cmd[] select(Predicate<Cmd> included) {
        return shape.cmds().stream().filter(included).toArray(Cmd[]::new);
    }

    /** Gives a row of undefined contents its defaults and empty collections. */
    public void reset(long row) {
        copyValues(defaults, row);
        for (Cmd collection : collections) {
            Memory.zero(row + collection.offset(), Shape.COLLECTION_BYTES);
        }
    }

    /** Copies all but the collections. */
    public void copyValues(long from, long to) {
        Memory.copy(from, to, cellBytes);
        for (Cmd run : byteRuns) {
            ValueCodec.copyBytes(run, from, to);
        }
    }

    /** One word of the mask of scalars that differ between two rows: whole words by XOR, with no branch per cmd. */
    public long differingCells(long a, long b, int word) {
        return differingCells(a, b, word, cellBytes);
    }

    /** The same, for rows that are known to be equal after some whole words. */
    public long differingCells(long a, long b, int word, int bytes) {
        long at = (long) word * Long.SIZE * Shape.CELL_BYTES;
        long end = Math.min(Math.min(cellBytes, bytes), (word + 1) * Long.SIZE * Shape.CELL_BYTES);
        long cells = 0;
        int shift = 0;
        for (; at + 4 * Long.BYTES <= end; at += 4 * Long.BYTES, shift += 8) {
            long first = xor(a, b, at);
            long second = xor(a, b, at + 8);
            long third = xor(a, b, at + 16);
            long fourth = xor(a, b, at + 24);
            if ((first | second | third | fourth) != 0) {
                cells |= (pair(first) | pair(second) << 2 | pair(third) << 4 | pair(fourth) << 6) << shift;
            }
        }
        for (; at < end; at += Long.BYTES, shift += 2) {
            cells |= pair(xor(a, b, at)) << shift;
        }
        return (cells | (cells >>> 1 & wideMask[word])) & allMask[word];
    }

    /** Copies the scalars in one word of a mask. */
    public void copyCells(long from, long to, int word, long cells) {
        for (long left = cells | (cells & wideMask[word]) << 1; left != 0; left &= left - 1) {
            long at = (long) Shape.CELL_BYTES * (word << 6 | Long.numberOfTrailingZeros(left));
            Memory.putInt(to + at, Memory.getInt(from + at));
        }
    }

    /** Sets a mask to the scalars and runs of bytes that differ between two rows, and returns whether any do. */
    public boolean differences(long a, long b, long[] mask) {
        long any = 0;
        for (int word = 0; word < words; word++) {
            mask[word] = differingCells(a, b, word);
            any |= mask[word];
        }
        for (Cmd run : byteRuns) {
            if (!ValueCodec.equal(run, a, b)) {
                add(mask, run);
                any = 1;
            }
        }
        return any != 0;
    }

    private static long xor(long a, long b, long at) {
        return Memory.getLong(a + at) ^ Memory.getLong(b + at);
    }

    /** A bit for each of the two cells in a word, set if it is not zero. */
    private static long pair(long word) {
        return isNonZero(word >>> 32) << 1 | isNonZero(word & 0xFFFFFFFFL);
    }

    /** 1 or 0, for a value of 32 bits. */
    private static long isNonZero(long cell) {
        return -cell >>> 63;
    }

    private void putDefault(Cmd cmd) {
        if (cmd.kind().isScalar()) {
            ValueCodec.store(cmd, defaults, cmd.defaultBits());
        } else if (cmd.kind().isBytes()) {
            byte[] bytes = cmd.defaultBytes();
            Memory.putInt(defaults + cmd.offset(), bytes.length);
            Memory.copyIn(bytes, defaults + cmd.offset() + Integer.BYTES);
        }
    }
}
