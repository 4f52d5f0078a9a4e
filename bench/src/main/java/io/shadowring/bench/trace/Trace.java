package io.shadowring.bench.trace;

import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;

/**
 * A recording, sorted by tick and then by id. A <i>frame</i> is a tick that has rows, and an <i>entity</i> is an id,
 * numbered in sorted order. Immutable.
 */
public final class Trace {
    private final RowIndex index;
    private final List<Column> columns;
    private final List<String> notes;

    Trace(RowIndex index, List<Column> columns, List<String> notes) {
        this.index = index;
        this.columns = List.copyOf(columns);
        this.notes = List.copyOf(notes);
    }

    /**
     * Reads a UTF-8 CSV file, plain or gzipped.
     *
     * @throws io.shadowring.bench.BadInputException naming the line and the cause, if the file is not a trace
     */
    public static Trace read(Path file, String tickColumn, String idColumn) {
        return new TraceReader(CsvFile.open(file, tickColumn, idColumn)).read();
    }

    /** Every column but the tick and the id, in the file's order. */
    public List<Column> columns() {
        return columns;
    }

    /** What the reader skipped or decided that the user may not expect. */
    public List<String> notes() {
        return notes;
    }

    public int frames() {
        return index.ticks.length;
    }

    public long tick(int frame) {
        return index.ticks[frame];
    }

    /** A frame's rows run from this up to the next frame's first row; {@code frames()} is a valid argument. */
    public int firstRow(int frame) {
        return index.firstRows[frame];
    }

    /** An entity's row in a frame, or a negative number if it has none. */
    public int row(int frame, int entity) {
        return Arrays.binarySearch(index.entities, firstRow(frame), firstRow(frame + 1), entity);
    }

    public int entity(int row) {
        return index.entities[row];
    }

    /** The id of each entity, as the file spells it. */
    public List<String> ids() {
        return index.ids;
    }
}
