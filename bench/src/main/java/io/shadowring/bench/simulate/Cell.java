package io.shadowring.bench.simulate;

import io.shadowring.server.WorldConfig;
import org.jspecify.annotations.Nullable;

/** A square of the grid. Null is nowhere. */
record Cell(int column, int row) {
    /** Where something is after moving: along each axis it keeps its cell until it is the hysteresis past the edge. */
    static @Nullable Cell after(@Nullable Cell before, double x, double y, WorldConfig config) {
        if (!Double.isFinite(x) || !Double.isFinite(y)) {
            return null;
        }
        double column = x / config.cellSize();
        double row = y / config.cellSize();
        return new Cell(
                before != null && stays(before.column, column, config) ? before.column : (int) Math.floor(column),
                before != null && stays(before.row, row, config) ? before.row : (int) Math.floor(row));
    }

    static boolean areNear(@Nullable Cell one, @Nullable Cell other, WorldConfig config) {
        return one != null
                && other != null
                && Math.max(Math.abs(one.column - other.column), Math.abs(one.row - other.row)) <= config.viewCells();
    }

    private static boolean stays(int cell, double position, WorldConfig config) {
        return position >= cell - config.hysteresis() && position < cell + 1 + config.hysteresis();
    }
}
