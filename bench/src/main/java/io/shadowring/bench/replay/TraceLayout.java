package io.shadowring.bench.replay;

import static io.shadowring.bench.BadInputException.quote;
import static io.shadowring.bench.BadInputException.require;

import io.shadowring.bench.BadInputException;
import io.shadowring.bench.trace.Column;
import io.shadowring.bench.trace.ColumnType;
import io.shadowring.bench.trace.Trace;
import io.shadowring.layout.ActorReader;
import io.shadowring.layout.ActorWriter;
import io.shadowring.layout.RepLayout;
import io.shadowring.layout.SchemaException;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** The type of actor that holds a row of a trace, with one property for each column. Immutable. */
public final class TraceLayout {
    /** The name in a map of steps that stands for every other decimal column. */
    public static final String OTHER_COLUMNS = "*";

    static final int NO_ROW = -1;

    private final RepLayout layout;
    private final ColumnProperty[] properties;

    /** Decimal columns are exact unless {@code steps} names them. */
    public TraceLayout(Trace trace, Map<String, Double> steps) {
        Map<Column, Double> named = new HashMap<>();
        steps.forEach((name, step) -> {
            require(step > 0 && Double.isFinite(step), "--step " + name + " must be a positive number, not " + step);
            if (!name.equals(OTHER_COLUMNS)) {
                named.put(numberColumn(trace, name), step);
            }
        });
        double otherStep = steps.getOrDefault(OTHER_COLUMNS, ColumnProperty.EXACT);
        try {
            RepLayout.Builder builder = RepLayout.builder("Entity");
            properties = trace.columns().stream()
                    .map(column -> column.type() == ColumnType.DECIMAL
                            ? new ColumnProperty(column, named.getOrDefault(column, otherStep), builder)
                            : new ColumnProperty(column, ColumnProperty.EXACT, builder))
                    .toArray(ColumnProperty[]::new);
            layout = builder.build();
        } catch (SchemaException e) {
            throw new BadInputException("the trace's columns do not fit a layout: " + e.getMessage());
        }
    }

    public RepLayout layout() {
        return layout;
    }

    /** How many columns there are of each type, as in "2 decimal, 1 text". */
    public String describe() {
        Map<String, Long> counts = Arrays.stream(properties)
                .map(property -> property.isQuantised()
                        ? "quantised"
                        : property.columnType().name())
                .collect(Collectors.groupingBy(
                        type -> type.toLowerCase(Locale.ROOT), TreeMap::new, Collectors.counting()));
        return counts.isEmpty()
                ? "none"
                : counts.entrySet().stream()
                        .map(count -> count.getValue() + " " + count.getKey())
                        .collect(Collectors.joining(", "));
    }

    /** Writes the cells in which a row differs from the one that the actor holds, or from {@link #NO_ROW}. */
    void write(ActorWriter world, long actor, int row, int heldRow) {
        for (ColumnProperty property : properties) {
            if (heldRow == NO_ROW || !property.isSame(row, heldRow)) {
                property.write(world, actor, row);
            }
        }
    }

    /** The first column in which an actor differs from a row, if any. */
    @Nullable
    ColumnProperty firstDifference(ActorReader replica, long actor, int row, StringBuilder scratch) {
        for (ColumnProperty property : properties) {
            if (!property.matches(replica, actor, row, scratch)) {
                return property;
            }
        }
        return null;
    }

    List<ColumnProperty> properties() {
        return List.of(properties);
    }

    /** A column of whole numbers passes, since a recording in which a decimal never left them looks like one. */
    private static Column numberColumn(Trace trace, String name) {
        Column found = trace.columns().stream()
                .filter(column -> column.name().equals(name))
                .findFirst()
                .or(() -> trace.columns().stream()
                        .filter(column -> column.name().equalsIgnoreCase(name))
                        .findFirst())
                .orElseThrow(() -> new BadInputException(
                        "--step names " + quote(name) + ", which is not a property of the trace"));
        require(
                found.type() == ColumnType.DECIMAL || found.type() == ColumnType.INTEGER,
                "--step names " + quote(name) + ", which does not hold only numbers");
        return found;
    }
}
