package io.shadowring.bench.replay;

import static io.shadowring.bench.BadInputException.quote;
import static io.shadowring.layout.ActorReader.NO_ITEM;
import static java.nio.charset.StandardCharsets.UTF_8;

import io.shadowring.bench.BadInputException;
import io.shadowring.bench.trace.Column;
import io.shadowring.bench.trace.ColumnType;
import io.shadowring.bench.trace.Spreadsheet;
import io.shadowring.layout.ActorReader;
import io.shadowring.layout.ActorWriter;
import io.shadowring.layout.Cmd;
import io.shadowring.layout.Property;
import io.shadowring.layout.PropertyType;
import io.shadowring.layout.RepLayout;
import io.shadowring.layout.Types;
import java.math.BigDecimal;
import java.util.DoubleSummaryStatistics;
import java.util.LongSummaryStatistics;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * One column of a trace as a property. Where the column has cells that the property cannot hold (empty ones, or NaN
 * and infinities under a step), a second leaf, its <i>state</i>, says which kind of cell it is.
 */
final class ColumnProperty {
    /** The step of a column that is not quantised. */
    static final double EXACT = 0;

    private static final int VALUE = 0;
    private static final int EMPTY = 1;
    private static final int NAN = 2;
    private static final int ABOVE_ALL = 3;
    private static final int BELOW_ALL = 4;
    private static final String[] STATE_TEXTS = {"", "", "NaN", "Infinity", "-Infinity"};
    private static final double MOST_STEPS = 1L << 53;

    private record Leaves(Cmd value, @Nullable Cmd state) {}

    private final Column column;
    private final double step;
    private final Cmd value;
    private final @Nullable Cmd state;

    ColumnProperty(Column column, double step, RepLayout.Builder layout) {
        this.column = column;
        this.step = step;
        int highestState =
                IntStream.range(0, column.rows()).map(this::stateOf).max().orElse(VALUE);
        PropertyType<? extends Property> type = type();
        Leaves leaves = highestState == VALUE
                ? new Leaves(layout.add(column.name(), type).cmd(), null)
                : layout.add(
                        column.name(),
                        Types.struct(members -> new Leaves(
                                members.add("(value)", type).cmd(),
                                members.add("(state)", Types.ranged(VALUE, highestState))
                                        .cmd())));
        value = leaves.value();
        state = leaves.state();
    }

    String name() {
        return column.name();
    }

    ColumnType columnType() {
        return column.type();
    }

    boolean isQuantised() {
        return step != EXACT;
    }

    /** Whether two rows hold the same cell. */
    boolean isSame(int row, int other) {
        return column.cell(row) == column.cell(other) && column.isEmpty(row) == column.isEmpty(other);
    }

    void write(ActorWriter world, long actor, int row) {
        if (state != null) {
            int kind = stateOf(row);
            world.putBits(state, actor, NO_ITEM, kind);
            if (kind != VALUE) {
                return;
            }
        }
        if (column.type() == ColumnType.TEXT) {
            world.putText(value, actor, NO_ITEM, column.text(row));
        } else {
            world.putBits(value, actor, NO_ITEM, bitsOf(row));
        }
    }

    /** Whether an actor holds a row's cell: exactly, or under a step as the nearest multiple of it. */
    boolean matches(ActorReader replica, long actor, int row, StringBuilder scratch) {
        int kind = stateIn(replica, actor);
        if (kind != stateOf(row) || kind != VALUE) {
            return kind == stateOf(row);
        }
        if (column.type() == ColumnType.TEXT) {
            scratch.setLength(0);
            return column.text(row).contentEquals(replica.appendText(value, actor, NO_ITEM, scratch));
        }
        return replica.bits(value, actor, NO_ITEM) == bitsOf(row);
    }

    /** What an actor holds, as a cell of a dump. */
    String format(ActorReader replica, long actor) {
        int kind = stateIn(replica, actor);
        if (kind != VALUE) {
            return STATE_TEXTS[kind];
        }
        if (column.type() == ColumnType.TEXT) {
            return Spreadsheet.text(replica.appendText(value, actor, NO_ITEM, new StringBuilder())
                    .toString());
        }
        long bits = replica.bits(value, actor, NO_ITEM);
        return isQuantised()
                ? BigDecimal.valueOf(step)
                        .stripTrailingZeros()
                        .multiply(BigDecimal.valueOf(bits))
                        .toPlainString()
                : value.format(bits);
    }

    private long bitsOf(int row) {
        return isQuantised() ? value.quantise(column.decimal(row)) : column.cell(row);
    }

    private int stateIn(ActorReader replica, long actor) {
        return state == null ? VALUE : (int) replica.bits(state, actor, NO_ITEM);
    }

    private int stateOf(int row) {
        if (column.isEmpty(row)) {
            return column.type() == ColumnType.TEXT ? VALUE : EMPTY;
        }
        double decimal = column.decimal(row);
        if (!isQuantised() || Double.isFinite(decimal)) {
            return VALUE;
        }
        return Double.isNaN(decimal) ? NAN : decimal > 0 ? ABOVE_ALL : BELOW_ALL;
    }

    /** Numbers get the range that the column spans, and text the length of its longest cell. */
    private PropertyType<? extends Property> type() {
        IntStream rows = IntStream.range(0, column.rows()).filter(row -> stateOf(row) == VALUE);
        return switch (column.type()) {
            case BOOLEAN -> Types.bool();
            case INTEGER -> {
                LongSummaryStatistics range = rows.mapToLong(column::cell).summaryStatistics();
                yield Types.rangedLong(range.getMin(), range.getMax());
            }
            case DECIMAL ->
                isQuantised() ? quantised(rows.mapToDouble(column::decimal).summaryStatistics()) : Types.float64();
            case TEXT ->
                Types.string(column.texts().stream()
                        .mapToInt(text -> text.getBytes(UTF_8).length)
                        .reduce(1, Math::max));
        };
    }

    private PropertyType<? extends Property> quantised(DoubleSummaryStatistics range) {
        if (range.getCount() == 0) {
            return Types.quantisedDouble(0, 0, step);
        }
        double farthest = Math.max(-range.getMin(), range.getMax());
        BadInputException.require(
                farthest / step <= MOST_STEPS && Double.isFinite(1 / step),
                "the step " + step + " is too fine for column " + quote(name()) + ", whose values reach " + farthest);
        return Types.quantisedDouble(range.getMin(), range.getMax(), step);
    }
}
