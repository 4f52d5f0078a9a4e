package io.shadowring.bench.replay;

import io.shadowring.bench.BadInputException;
import io.shadowring.bench.trace.Timeline;
import io.shadowring.bench.trace.Trace;
import io.shadowring.server.WorldConfig;
import java.util.stream.IntStream;

/** Copies of a trace that play at once. Each starts further in, and goes on from the start when it ends. Immutable. */
public final class Tiling {
    final Trace trace;
    final Timeline timeline;
    final int copies;
    final int widestFrame;

    public Tiling(Trace trace, int copies) {
        this.trace = trace;
        this.copies = copies;
        timeline = new Timeline(trace);
        widestFrame = IntStream.range(0, trace.frames())
                .map(frame -> endRow(frame) - firstRow(frame))
                .max()
                .orElseThrow();
        BadInputException.require(
                2L * widestFrame * copies <= WorldConfig.MOST_ACTORS,
                copies + " copies of " + widestFrame + " actors are over the limit of " + WorldConfig.MOST_ACTORS / 2);
    }

    public Timeline timeline() {
        return timeline;
    }

    /** The most actors alive in one tick. */
    public int mostAlive() {
        int most = 0;
        for (int step = 0; step < timeline.steps(); step++) {
            most = Math.max(most, alive(step));
        }
        return most;
    }

    int alive(int step) {
        int alive = 0;
        for (int copy = 0; copy < copies; copy++) {
            int frame = frame(copy, step);
            alive += endRow(frame) - firstRow(frame);
        }
        return alive;
    }

    /** The frame that a copy plays in a step. After the last step it stays as it was. */
    int frame(int copy, int step) {
        long steps = timeline.steps();
        return timeline.frame((int) ((Math.min(step, steps - 1) + copy * steps / copies) % steps));
    }

    int firstRow(int frame) {
        return frame == Timeline.NO_FRAME ? 0 : trace.firstRow(frame);
    }

    int endRow(int frame) {
        return frame == Timeline.NO_FRAME ? 0 : trace.firstRow(frame + 1);
    }

    /** An entity's row in a step, or {@link TraceLayout#NO_ROW}. */
    int row(int copy, int entity, int step) {
        int frame = frame(copy, step);
        return frame == Timeline.NO_FRAME ? TraceLayout.NO_ROW : Math.max(trace.row(frame, entity), TraceLayout.NO_ROW);
    }

    String id(int copy, int entity) {
        return trace.ids().get(entity) + (copy == 0 ? "" : "#" + copy);
    }
}
