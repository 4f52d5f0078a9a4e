package io.shadowring.bench.replay;

import de.siegmar.fastcsv.writer.CsvWriter;
import io.shadowring.bench.trace.Spreadsheet;
import io.shadowring.bench.trace.Timeline;
import io.shadowring.replica.Replica;
import java.io.Writer;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.function.LongFunction;
import java.util.stream.IntStream;

/** Writes what a replica holds after each tick as CSV, in order of copy and id. */
final class Dump {
    private static final Comparator<Life> ORDER = Comparator.<Life>comparingInt(life -> life.copy)
            .thenComparingInt(life -> life.entity)
            .thenComparingInt(life -> life.lastStep);

    private final Tiling tiling;
    private final List<ColumnProperty> properties;
    private final CsvWriter csv;
    private final List<String> cells = new ArrayList<>();

    Dump(Tiling tiling, TraceLayout layout, Writer out) {
        this.tiling = tiling;
        properties = layout.properties();
        csv = Spreadsheet.writer(out);
        cells.addAll(List.of("tick", "id", "as_of"));
        properties.forEach(property -> cells.add(Spreadsheet.text(property.name())));
        csv.writeRecord(cells);
    }

    void write(int step, Replica replica, LongFunction<Life> lives) {
        Timeline timeline = tiling.timeline;
        List<Life> held = IntStream.range(0, replica.actorCount())
                .mapToObj(i -> lives.apply(replica.actorAt(i)))
                .filter(Objects::nonNull)
                .sorted(ORDER)
                .toList();
        for (Life life : held) {
            // A record sent while the clients settle carries the trace's last tick.
            int asOf = Math.min(Audit.stepOf(replica, life.actor), timeline.steps() - 1);
            cells.clear();
            cells.add(Long.toString(timeline.tick(step)));
            cells.add(Spreadsheet.id(tiling.id(life.copy, life.entity)));
            cells.add(Long.toString(timeline.tick(asOf)));
            properties.forEach(property -> cells.add(property.format(replica, life.actor)));
            csv.writeRecord(cells);
        }
    }
}
