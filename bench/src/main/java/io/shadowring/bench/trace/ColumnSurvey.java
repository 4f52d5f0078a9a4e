package io.shadowring.bench.trace;

import static io.shadowring.bench.BadInputException.quote;
import static io.shadowring.bench.trace.Spelling.BOOLEAN;
import static io.shadowring.bench.trace.Spelling.COMMA_AMBIGUOUS;
import static io.shadowring.bench.trace.Spelling.COMMA_DECIMAL;
import static io.shadowring.bench.trace.Spelling.DOUBLE_INTEGER;
import static io.shadowring.bench.trace.Spelling.LONG_INTEGER;
import static io.shadowring.bench.trace.Spelling.PLAIN_DECIMAL;
import static io.shadowring.bench.trace.Spelling.POINT_DECIMAL;
import static io.shadowring.bench.trace.Spelling.SMALL_INTEGER;

import java.util.EnumMap;
import java.util.EnumSet;
import java.util.Map;
import java.util.Set;

/** Sees every cell of a column, then chooses the narrowest type that alters none of them. */
final class ColumnSurvey {
    private static final Set<Spelling> INTEGERS = EnumSet.of(SMALL_INTEGER, LONG_INTEGER);
    private static final Set<Spelling> WHOLE_NUMBERS = EnumSet.of(SMALL_INTEGER, LONG_INTEGER, DOUBLE_INTEGER);
    private static final Set<Spelling> WITH_POINT =
            EnumSet.of(SMALL_INTEGER, DOUBLE_INTEGER, PLAIN_DECIMAL, POINT_DECIMAL);
    private static final Set<Spelling> WITH_COMMA =
            EnumSet.of(SMALL_INTEGER, DOUBLE_INTEGER, PLAIN_DECIMAL, COMMA_DECIMAL, COMMA_AMBIGUOUS);

    private final Map<Spelling, String> examples = new EnumMap<>(Spelling.class);

    void see(long line, String cell) {
        String stripped = cell.strip();
        if (!stripped.isEmpty()) {
            Spelling spelling = Spelling.of(stripped);
            if (!examples.containsKey(spelling)) {
                examples.put(spelling, quote(cell) + " on line " + line);
            }
        }
    }

    boolean isBlank() {
        return examples.isEmpty();
    }

    boolean hasDecimalCommas() {
        return examples.containsKey(COMMA_DECIMAL) && WITH_COMMA.containsAll(examples.keySet());
    }

    /** Whether the column is numbers whose commas could be either decimal marks or thousands marks. */
    boolean hasAmbiguousCommas() {
        return examples.containsKey(COMMA_AMBIGUOUS) && WITH_COMMA.containsAll(examples.keySet());
    }

    ColumnType type(boolean decimalCommas) {
        Set<Spelling> seen = examples.keySet();
        if (seen.isEmpty()) {
            return ColumnType.TEXT;
        }
        if (seen.equals(Set.of(BOOLEAN))) {
            return ColumnType.BOOLEAN;
        }
        if (WHOLE_NUMBERS.containsAll(seen)) {
            return INTEGERS.containsAll(seen) ? ColumnType.INTEGER : ColumnType.TEXT;
        }
        boolean decimal = WITH_POINT.containsAll(seen) || (decimalCommas && WITH_COMMA.containsAll(seen));
        return decimal ? ColumnType.DECIMAL : ColumnType.TEXT;
    }

    /** Whether any cell would pass for a number or a boolean. */
    boolean hasTypedCells() {
        return examples.size() > (examples.containsKey(Spelling.TEXT) ? 1 : 0);
    }

    /** The first cell of each spelling, with its line. */
    String examples() {
        return String.join(" and ", examples.values());
    }
}
