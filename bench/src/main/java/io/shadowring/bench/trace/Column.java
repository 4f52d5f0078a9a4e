package io.shadowring.bench.trace;

import java.util.BitSet;
import java.util.List;

/** One property of a trace: eight bytes for each row, with each distinct text kept once. Immutable. */
public final class Column {
    private final String name;
    private final ColumnType type;
    private final long[] cells;
    private final BitSet empty;
    private final List<String> texts;

    Column(String name, ColumnType type, long[] cells, BitSet empty, List<String> texts) {
        this.name = name;
        this.type = type;
        this.cells = cells;
        this.empty = empty;
        this.texts = texts;
    }

    public String name() {
        return name;
    }

    public ColumnType type() {
        return type;
    }

    public int rows() {
        return cells.length;
    }

    /** The row's value as {@link ColumnType} describes it, or 0 if the cell is empty. */
    public long cell(int row) {
        return cells[row];
    }

    public double decimal(int row) {
        return Double.longBitsToDouble(cells[row]);
    }

    public String text(int row) {
        return texts.get((int) cells[row]);
    }

    public boolean isEmpty(int row) {
        return empty.get(row);
    }

    public boolean hasEmptyCells() {
        return !empty.isEmpty();
    }

    /** The distinct values of a text column, starting with the empty string. */
    public List<String> texts() {
        return texts;
    }
}
