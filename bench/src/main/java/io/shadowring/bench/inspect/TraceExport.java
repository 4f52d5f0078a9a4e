package io.shadowring.bench.inspect;

import de.siegmar.fastcsv.writer.CsvWriter;
import io.shadowring.bench.BadInputException;
import io.shadowring.bench.trace.Spreadsheet;
import io.shadowring.layout.Cmd;
import io.shadowring.layout.RepLayout;
import io.shadowring.recording.Playback;
import io.shadowring.recording.Recording;
import io.shadowring.replica.Replica;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.io.Writer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.function.DoubleConsumer;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Writes a recording as a trace: a row for each actor in each tick, and a column for each leaf of each layout. */
public final class TraceExport {
    /** Skipped ticks take no room in a recording but full rows in a trace. */
    private static final long MOST_SKIPPED_TICKS = 1_000_000;

    private final Recording recording;
    private final List<String> header = new ArrayList<>(List.of("tick", "id"));
    /** The names that a trace or a dump of it has already, as a reader compares them. */
    private final Set<String> taken = new HashSet<>(Set.of("tick", "id", "as_of"));

    private final Map<RepLayout, Integer> firstColumns = new HashMap<>();

    /** Plans the columns for one layout, or with null for all, and refuses what could not be written. */
    public TraceExport(Recording recording, @Nullable String onlyLayout) {
        this.recording = recording;
        List<RepLayout> all = recording.schema().layouts();
        List<RepLayout> layouts = all.stream()
                .filter(layout -> onlyLayout == null || layout.name().equals(onlyLayout))
                .toList();
        if (onlyLayout != null && layouts.isEmpty()) {
            throw new BadInputException("--layout names " + BadInputException.quote(onlyLayout)
                    + ", but the recording has " + BadInputException.quote(all.toString()));
        }
        BadInputException.require(
                recording.skippedTicks() <= MOST_SKIPPED_TICKS,
                "the recording skips " + recording.skippedTicks() + " ticks; a trace can repeat at most "
                        + MOST_SKIPPED_TICKS);
        for (RepLayout layout : layouts) {
            firstColumns.put(layout, header.size());
            for (Cmd cmd : layout.shape().cmds()) {
                addColumn(layouts.size() == 1 ? cmd.name() : layout.name() + "." + cmd.name());
            }
        }
    }

    /**
     * Returns the number of rows.
     *
     * @throws IOException if the recording cannot be played
     * @throws UncheckedIOException if the trace cannot be written
     */
    public long write(Writer out, DoubleConsumer progress) throws IOException {
        CsvWriter csv = Spreadsheet.writer(out);
        csv.writeRecord(header);
        long rows = 0;
        long first = recording.firstTick();
        try (Playback playback = recording.play()) {
            // A tick without rows would despawn everyone, so a skipped one repeats the one before.
            for (long tick = Math.max(0, first); tick <= recording.lastTick(); tick++) {
                playback.advanceTo(tick);
                rows += writeTick(csv, tick, playback.replica());
                progress.accept((double) (tick - first) / (double) (recording.lastTick() - first + 1));
            }
        }
        return rows;
    }

    private int writeTick(CsvWriter csv, long tick, Replica replica) {
        long[] actors = IntStream.range(0, replica.actorCount())
                .mapToLong(replica::actorAt)
                .filter(actor -> firstColumns.containsKey(replica.layoutOf(actor)))
                .sorted()
                .toArray();
        String[] cells = new String[header.size()];
        for (long actor : actors) {
            RepLayout layout = replica.layoutOf(actor);
            Arrays.fill(cells, "");
            cells[0] = Long.toString(tick);
            cells[1] = Cells.handle(actor);
            int column = firstColumns.getOrDefault(layout, 0);
            for (Cmd cmd : layout.shape().cmds()) {
                cells[column++] = Cells.of(replica, cmd, actor);
            }
            csv.writeRecord(cells);
        }
        return actors.length;
    }

    private void addColumn(String property) {
        String name = Spreadsheet.text(property.strip());
        while (!taken.add(name.toLowerCase(Locale.ROOT))) {
            name += "_" + (header.size() + 1);
        }
        header.add(name);
    }
}
