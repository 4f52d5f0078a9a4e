package io.shadowring.interest;

import io.shadowring.offheap.LongList;
import io.shadowring.offheap.LongMultiMap;
import io.shadowring.offheap.Pool;
import io.shadowring.store.Point;

/**
 * An unbounded map of square cells, holding actors and viewers. The game thread owns it. A viewer sees the cells within
 * a radius of its own. Whatever is in a cell stays there until it is a margin beyond the edge, so that pacing on a border
 * changes nothing.
 */
public final class Grid {
    /** The cell of something with no position. */
    static final long NOWHERE = Long.MAX_VALUE;

    private static final int FARTHEST = 1 << 30;

    final LongMultiMap actors;
    final LongMultiMap viewers;

    private final LongList nodes;
    private final double cellsPerUnit;
    private final double margin;
    private final int radius;

    public Grid(Pool pool, double cellSize, int radius, double hysteresis) {
        actors = new LongMultiMap(pool, 0);
        viewers = new LongMultiMap(pool, 0);
        nodes = new LongList(pool);
        cellsPerUnit = 1 / cellSize;
        margin = hysteresis;
        this.radius = radius;
    }

    /** The cell for a position, given the cell it was in. */
    long cellFor(long current, long point) {
        float x = Point.x(point);
        float y = Point.y(point);
        if (!Float.isFinite(x) || !Float.isFinite(y)) {
            return NOWHERE;
        }
        boolean placed = current != NOWHERE;
        return cell(along(placed, column(current), x), along(placed, row(current), y));
    }

    boolean isNear(long a, long b) {
        return a != NOWHERE
                && b != NOWHERE
                && Math.abs((long) column(a) - column(b)) <= radius
                && Math.abs((long) row(a) - row(b)) <= radius;
    }

    /** Lists what {@code occupants} has near one cell but not near another. */
    void listNear(LongMultiMap occupants, long centre, long except, LongList found) {
        if (centre == NOWHERE || occupants.isEmpty()) {
            return;
        }
        nodes.clear();
        for (int column = column(centre) - radius; column <= column(centre) + radius; column++) {
            for (int row = row(centre) - radius; row <= row(centre) + radius; row++) {
                long cell = cell(column, row);
                if (!isNear(cell, except)) {
                    nodes.add(occupants.first(cell));
                }
            }
        }
        // The cells' lists are walked in step, so that their cache misses overlap.
        for (int i = 0; i < nodes.size(); i++) {
            if (nodes.get(i) != 0) {
                found.add(LongMultiMap.value(nodes.get(i)));
                nodes.add(LongMultiMap.next(nodes.get(i)));
            }
        }
    }

    /** Moves an occupant's node to a cell, and returns the new node. */
    static long move(LongMultiMap occupants, long node, long cell, int occupant) {
        occupants.remove(node);
        return cell == NOWHERE ? 0 : occupants.add(cell, occupant);
    }

    private int along(boolean placed, int current, float position) {
        double cells = position * cellsPerUnit;
        if (placed && cells >= current - margin && cells < current + 1 + margin) {
            return current;
        }
        return (int) Math.max(-FARTHEST, Math.min(FARTHEST, Math.floor(cells)));
    }

    private static long cell(int column, int row) {
        return (long) column << 32 | Integer.toUnsignedLong(row);
    }

    private static int column(long cell) {
        return (int) (cell >> 32);
    }

    private static int row(long cell) {
        return (int) cell;
    }
}
