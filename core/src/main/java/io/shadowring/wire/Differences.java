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
    private final Subset changed;
    private final Cmd[] still;
    private long baseline;
    private long prior;
    private int lag;
    private int span;

    public Differences(int mostCmds) {
        changed = new Subset(mostCmds);
        still = new Cmd[mostCmds];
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
        out.putBit(prior != 0);
        changed.clear();
        int stillCount = 0;
        for (Cmd cmd : format.wholes) {
            boolean shown = RowFormat.has(visible, cmd);
            long base = ValueCodec.load(cmd, baseline);
            long expected = shown && prior != 0 ? expected(cmd, base) : 0;
            long difference = shown ? ValueCodec.load(cmd, row) - base : 0;
            if (expected == 0) {
                if (difference != 0) {
                    changed.add(stillCount);
                }
                still[stillCount++] = cmd;
                continue;
            }
            long start = out.position();
            if (difference == 0 || difference == expected) {
                out.put(difference == 0 ? 0 : 2, 2);
            } else {
                out.put(1, 1);
                out.putGolomb(ValueCodec.zigzag(difference - expected) - 1, errorOrder(expected));
            }
            RowCodec.measure(meter, cmd, out, start);
        }
        changed.write(out, stillCount);
        for (int i = 0; i < changed.count(); i++) {
            Cmd cmd = still[changed.get(i)];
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
        int stillCount = 0;
        for (Cmd cmd : format.wholes) {
            long base = ValueCodec.load(cmd, baseline);
            long expected = prior != 0 ? expected(cmd, base) : 0;
            long difference = 0;
            if (expected == 0) {
                still[stillCount++] = cmd;
            } else if (in.getBit()) {
                difference = expected + ValueCodec.unzigzag(in.getGolomb(errorOrder(expected)) + 1);
            } else if (in.getBit()) {
                difference = expected;
            }
            ValueCodec.storeChecked(in, cmd, row, base + difference);
        }
        changed.read(in, stillCount);
        for (int i = 0; i < changed.count(); i++) {
            Cmd cmd = still[changed.get(i)];
            ValueCodec.storeChecked(in, cmd, row, ValueCodec.load(cmd, row) + ValueCodec.unzigzag(in.getSized() + 1));
        }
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
