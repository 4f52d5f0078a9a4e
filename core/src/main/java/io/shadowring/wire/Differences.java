package io.shadowring.wire;

import io.shadowring.layout.Cmd;
import io.shadowring.offheap.BitReader;
import io.shadowring.offheap.BitWriter;
import org.jspecify.annotations.Nullable;

/**
 * A row's whole numbers as differences from a baseline that the client has acknowledged. One thread owns an instance.
 *
 * <p>Given the acknowledged state before the baseline too, a number that was <em>moving</em> between the two is expected
 * to keep its pace, and only the error is sent. The rest are <em>still</em>, and sent only if they changed. Nothing else
 * adapts, so a record's bits depend on no other actor and on no value that its reader has not seen.
 */
public final class Differences {
    /** No baseline is more ticks old than this. */
    public static final int DEPTH = 16;

    /** The still numbers that changed. */
    private final Subset changed;
    /** The cell of each of those. */
    private final int[] changedCells;
    /** The index among the whole numbers of each that is moving. */
    private final int[] movingRanks;

    private final long[] pacedMask = new long[LayoutFormat.MAX_WORDS];
    private long baseline;
    private long prior;
    private int lag;
    private int span;

    public Differences(int mostCmds) {
        changed = new Subset(mostCmds);
        changedCells = new int[mostCmds];
        movingRanks = new int[mostCmds];
    }

    /**
     * Names the cells of {@code newLag} ticks ago, and those of {@code newSpan} ticks before that, or 0 for none.
     *
     * @return this
     */
    public Differences from(long newBaseline, int newLag, long newPrior, int newSpan) {
        baseline = newBaseline;
        lag = newLag;
        prior = newPrior;
        span = newSpan;
        return this;
    }

    /** Writes the numbers in {@code visible}; the client holds the others at their defaults, so they are still. */
    void write(BitWriter out, RowFormat format, long row, long[] visible, @Nullable Meter meter) {
        long anyPaced = 0;
        for (int word = 0; word < format.words; word++) {
            pacedMask[word] = paced(format, word) & visible[word] & format.wholeMask[word];
            anyPaced |= pacedMask[word];
        }
        out.putBit(anyPaced != 0);
        changed.clear();
        int movingCount = 0;
        for (int word = 0; word < format.words; word++) {
            long shown = visible[word] & format.wholeMask[word];
            long differing = shown == 0 ? 0 : format.differingCells(baseline, row, word) & shown;
            long paced = pacedMask[word];
            for (long left = differing | paced; left != 0; left &= left - 1) {
                int cell = word << 6 | Long.numberOfTrailingZeros(left);
                Cmd cmd = format.cmdAtCell[cell];
                long base = ValueCodec.load(cmd, baseline);
                long expected = (paced & left & -left) != 0 ? expected(cmd, base) : 0;
                if (expected != 0) {
                    long start = out.position();
                    writeMoving(out, ValueCodec.load(cmd, row) - base, expected);
                    RowCodec.measure(meter, cmd, out, start);
                    movingCount++;
                } else if ((differing & left & -left) != 0) {
                    changedCells[changed.count()] = cell;
                    changed.add(format.rankAtCell[cell] - movingCount);
                }
            }
        }
        changed.write(out, format.wholes.length - movingCount);
        for (int i = 0; i < changed.count(); i++) {
            Cmd cmd = format.cmdAtCell[changedCells[i]];
            long start = out.position();
            out.putSized(ValueCodec.zigzag(ValueCodec.load(cmd, row) - ValueCodec.load(cmd, baseline)) - 1);
            RowCodec.measure(meter, cmd, out, start);
        }
    }

    /** Reads whether the record needs the prior state, which decides what to give {@link #from}. */
    public static boolean readPredicted(BitReader in) {
        return in.getBit();
    }

    /** Reads the rest, and stores every whole number of the row. */
    public void read(BitReader in, RowFormat format, long row) {
        int movingCount = 0;
        for (int word = 0; word < format.words; word++) {
            format.copyCells(baseline, row, word, format.wholeMask[word]);
            for (long left = paced(format, word) & format.wholeMask[word]; left != 0; left &= left - 1) {
                int cell = word << 6 | Long.numberOfTrailingZeros(left);
                Cmd cmd = format.cmdAtCell[cell];
                long base = ValueCodec.load(cmd, baseline);
                long expected = expected(cmd, base);
                if (expected != 0) {
                    ValueCodec.storeChecked(in, cmd, row, base + readMoving(in, expected));
                    movingRanks[movingCount++] = format.rankAtCell[cell];
                }
            }
        }
        changed.read(in, format.wholes.length - movingCount);
        for (int i = 0, skipped = 0; i < changed.count(); i++) {
            while (skipped < movingCount && movingRanks[skipped] <= changed.get(i) + skipped) {
                skipped++;
            }
            Cmd cmd = format.wholes[changed.get(i) + skipped];
            ValueCodec.storeChecked(in, cmd, row, ValueCodec.load(cmd, row) + ValueCodec.unzigzag(in.getSized() + 1));
        }
    }

    private static void writeMoving(BitWriter out, long difference, long expected) {
        if (difference == 0 || difference == expected) {
            out.put(difference == 0 ? 0 : 2, 2);
        } else {
            out.put(1, 1);
            out.putGolomb(ValueCodec.zigzag(difference - expected) - 1, errorOrder(expected));
        }
    }

    private static long readMoving(BitReader in, long expected) {
        if (in.getBit()) {
            return expected + ValueCodec.unzigzag(in.getGolomb(errorOrder(expected)) + 1);
        }
        return in.getBit() ? expected : 0;
    }

    /** One word of the mask of cmds that changed from the prior state to the baseline. Only these can be moving. */
    private long paced(RowFormat format, int word) {
        return prior == 0 || prior == baseline ? 0 : format.differingCells(baseline, prior, word);
    }

    private long expected(Cmd cmd, long base) {
        long travelled = (base - ValueCodec.load(cmd, prior)) * lag;
        return span == 1 ? travelled : travelled / span;
    }

    /** Errors are expected to be about a quarter of the movement. */
    private static int errorOrder(long expected) {
        return Math.max(0, 62 - Long.numberOfLeadingZeros(Math.abs(expected)));
    }
}
