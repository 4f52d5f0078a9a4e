package io.shadowring.bench.trace;

import static io.shadowring.bench.BadInputException.quote;

import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.agrona.collections.IntArrayList;
import org.agrona.collections.LongArrayList;

/** Reads a file twice, first for its types and row order and then for its values, so that no cell is kept as text. */
final class TraceReader {
    /** Leaves room to subtract any two ticks, and to count on while clients settle. */
    private static final long TICK_LIMIT = 1L << 62;

    private static final int LONGEST_TICK = 64;

    private final CsvFile file;
    private final List<ColumnSurvey> surveys;
    private final List<String> notes = new ArrayList<>();
    private int recordsFilled;

    TraceReader(CsvFile file) {
        this.file = file;
        this.surveys =
                Stream.generate(ColumnSurvey::new).limit(file.names.size()).toList();
    }

    Trace read() {
        if (file.tickColumn == file.idColumn) {
            throw file.error("--tick-column and --id-column name the same column");
        }
        if (file.titleLines > 0) {
            notes.add("skipped " + file.titleLines + " line(s) above the header");
        }
        RowIndex index = survey();
        List<ColumnBuilder> columns = chooseColumns(index.entities.length);
        fill(index, columns);
        if (index.rowOfRecord.length > index.entities.length) {
            notes.add("skipped " + (index.rowOfRecord.length - index.entities.length) + " repeated row(s)");
        }
        return new Trace(index, columns.stream().map(ColumnBuilder::build).toList(), notes);
    }

    private RowIndex survey() {
        LongArrayList ticks = new LongArrayList();
        IntArrayList ids = new IntArrayList();
        Dictionary idNames = new Dictionary();
        file.forEachRecord((line, cells) -> {
            ticks.addLong(tick(line, cells[file.tickColumn].strip()));
            String id = cells[file.idColumn].strip();
            if (id.isEmpty()) {
                throw file.error("line " + line + " has no id");
            }
            ids.addInt(idNames.number(id));
            for (int i = 0; i < cells.length; i++) {
                if (isProperty(i)) {
                    surveys.get(i).see(line, cells[i]);
                }
            }
        });
        if (ticks.isEmpty()) {
            throw file.error("there are no rows below the header");
        }
        return new RowIndex(ticks, ids, idNames.words());
    }

    private long tick(long line, String cell) {
        try {
            long tick = cell.length() > LONGEST_TICK ? TICK_LIMIT : new BigDecimal(cell).longValueExact();
            if (tick > -TICK_LIMIT && tick < TICK_LIMIT) {
                return tick;
            }
        } catch (NumberFormatException | ArithmeticException notWhole) {
            // Reported below, as a tick out of range is.
        }
        throw file.error(
                "line " + line + ": the tick " + quote(cell) + " is not a whole number between -2^62 and 2^62");
    }

    private boolean isProperty(int column) {
        return column != file.tickColumn && column != file.idColumn;
    }

    private List<ColumnBuilder> chooseColumns(int rows) {
        boolean decimalCommas = surveys.stream().anyMatch(ColumnSurvey::hasDecimalCommas) && file.separator != ',';
        Set<String> names = new HashSet<>();
        List<ColumnBuilder> columns = new ArrayList<>();
        for (int i = 0; i < surveys.size(); i++) {
            ColumnSurvey survey = surveys.get(i);
            String name = file.names.get(i);
            if (name.isEmpty() && survey.isBlank()) {
                continue;
            }
            if (name.isEmpty()) {
                name = "column" + (i + 1);
                notes.add("column " + (i + 1) + " has no name, so it is called " + name);
            }
            if (!names.add(name)) {
                throw file.error("the header names two columns " + quote(name));
            }
            if (isProperty(i)) {
                columns.add(new ColumnBuilder(name, i, chooseType(name, survey, decimalCommas), rows));
            }
        }
        return columns;
    }

    private ColumnType chooseType(String name, ColumnSurvey survey, boolean decimalCommas) {
        if (file.separator != ',' && !decimalCommas && survey.hasAmbiguousCommas()) {
            throw file.error("column " + quote(name) + " holds " + survey.examples()
                    + ", where the comma may mark decimals or thousands; write numbers as 1234.5");
        }
        ColumnType type = survey.type(decimalCommas);
        if (type == ColumnType.TEXT && survey.hasTypedCells()) {
            notes.add("column " + quote(name) + " is read as text, since it holds " + survey.examples());
        }
        return type;
    }

    private void fill(RowIndex index, List<ColumnBuilder> columns) {
        long[] lineOfRow = new long[index.entities.length];
        file.forEachRecord((line, cells) -> {
            if (recordsFilled == index.rowOfRecord.length) {
                throw file.error("the file grew while it was read");
            }
            int row = index.rowOfRecord[recordsFilled++];
            for (ColumnBuilder column : columns) {
                if (column.put(row, cells[column.source]) && lineOfRow[row] != 0) {
                    throw file.error("lines " + lineOfRow[row] + " and " + line + " both hold tick "
                            + cells[file.tickColumn].strip() + " of id " + quote(cells[file.idColumn])
                            + ", and differ in column " + quote(column.name));
                }
            }
            lineOfRow[row] = line;
        });
        if (recordsFilled < index.rowOfRecord.length) {
            throw file.error("the file shrank while it was read");
        }
    }

    private static final class ColumnBuilder {
        final String name;
        final int source;
        private final ColumnType type;
        private final long[] cells;
        private final BitSet empty = new BitSet();
        private final Dictionary texts = new Dictionary();

        ColumnBuilder(String name, int source, ColumnType type, int rows) {
            this.name = name;
            this.source = source;
            this.type = type;
            this.cells = new long[rows];
            texts.number("");
        }

        /** Returns whether the row held something else before. */
        boolean put(int row, String text) {
            String cell = type == ColumnType.TEXT ? text : text.strip();
            long value = cell.isEmpty() ? 0 : parse(cell);
            boolean changed = cells[row] != value || empty.get(row) != cell.isEmpty();
            cells[row] = value;
            if (cell.isEmpty()) {
                empty.set(row);
            }
            return changed;
        }

        private long parse(String cell) {
            return switch (type) {
                case BOOLEAN -> Boolean.parseBoolean(cell) ? 1 : 0;
                case INTEGER -> Long.parseLong(cell);
                case DECIMAL -> Double.doubleToRawLongBits(Spelling.decimal(cell));
                case TEXT -> texts.number(cell);
            };
        }

        Column build() {
            return new Column(name, type, cells, empty, texts.words());
        }
    }
}
