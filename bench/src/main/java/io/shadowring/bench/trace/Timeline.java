package io.shadowring.bench.trace;

import io.shadowring.bench.BadInputException;
import java.util.Arrays;

/**
 * The <i>steps</i> in which a trace is played: one for each tick from its first to its last, with or without rows,
 * except that a very long run of empty ticks is cut short. Immutable.
 */
public final class Timeline {
    /** The most empty ticks played in a row. */
    public static final int LONGEST_GAP = 1_000;

    public static final int NO_FRAME = -1;

    private static final int MOST_STEPS = 1_000_000_000;

    private final Trace trace;
    private final int[] stepOfFrame;
    private int shortenedGaps;

    public Timeline(Trace trace) {
        this.trace = trace;
        stepOfFrame = new int[trace.frames()];
        for (int frame = 1; frame < stepOfFrame.length; frame++) {
            long gap = trace.tick(frame) - trace.tick(frame - 1) - 1;
            shortenedGaps += gap > LONGEST_GAP ? 1 : 0;
            stepOfFrame[frame] = stepOfFrame[frame - 1] + 1 + (int) Math.min(gap, LONGEST_GAP);
            if (stepOfFrame[frame] > MOST_STEPS) {
                throw new BadInputException("the trace spans over a billion ticks; is the tick column a time stamp?");
            }
        }
    }

    public int steps() {
        return stepOfFrame[stepOfFrame.length - 1] + 1;
    }

    public int shortenedGaps() {
        return shortenedGaps;
    }

    /** The frame that a step plays, or {@link #NO_FRAME} for a tick without rows. */
    public int frame(int step) {
        return Math.max(Arrays.binarySearch(stepOfFrame, step), NO_FRAME);
    }

    /** The trace's own number for a step. Steps past the end count on from the last tick. */
    public long tick(int step) {
        int found = Arrays.binarySearch(stepOfFrame, step);
        int frame = found >= 0 ? found : -found - 2;
        return trace.tick(frame) + (step - stepOfFrame[frame]);
    }
}
