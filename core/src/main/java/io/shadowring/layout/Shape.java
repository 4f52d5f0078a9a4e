package io.shadowring.layout;

import io.shadowring.offheap.Memory;
import io.shadowring.offheap.RowTable;
import java.util.List;

/**
 * The row of an actor or of an item. It starts with 4-byte little-endian <em>cells</em>: a scalar takes one, or an
 * aligned pair if it is wide. Strings, byte strings and collections each reserve a cell, and keep their value in the
 * <em>tail</em> that follows.
 */
@SuppressWarnings("InvalidBlockTag") // Javadoc allows @hidden on any member.
public final class Shape {
    /** The size of a cell. */
    public static final int CELL_BYTES = 4;

    /**
     * For the engine. A collection's tail is its table and as much again for the engine's records of what changed.
     *
     * @hidden
     */
    public static final int COLLECTION_BYTES = 2 * RowTable.BYTES + Long.BYTES;

    private final List<Cmd> cmds;
    private final int cellBytes;
    private final long rowBytes;

    Shape(List<Cmd> cmds, int cells) {
        this.cmds = List.copyOf(cmds);
        cellBytes = Memory.align(cells * CELL_BYTES);
        long end = cellBytes;
        for (Cmd cmd : cmds) {
            if (!cmd.kind().isScalar()) {
                cmd.placeInTail((int) end);
                end += cmd.kind().isBytes() ? (Integer.BYTES + cmd.max() + 7) & ~7L : COLLECTION_BYTES;
            }
        }
        rowBytes = end;
    }

    /** The cmds of this row, without those of its collections' items. */
    public List<Cmd> cmds() {
        return cmds;
    }

    /** The size of all the cells, which is what a bulk write copies. */
    public int cellBytes() {
        return cellBytes;
    }

    /** The size of the cells and the tail. */
    public int rowBytes() {
        return (int) Math.min(rowBytes, Integer.MAX_VALUE - RowTable.ROW);
    }

    /**
     * The size of an item of this shape in its collection.
     *
     * @hidden
     */
    public int itemBytes() {
        return RowTable.ROW + rowBytes();
    }
}
