package io.shadowring.bench.trace;

import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import org.agrona.collections.IntArrayList;
import org.agrona.collections.LongArrayList;

/** Puts a file's records in order of tick and id. Records with the same tick and id share a row. */
final class RowIndex {
    /** Shorter ids first, which sorts whole numbers by value, and "p2" before "p10". */
    private static final Comparator<String> ID_ORDER =
            Comparator.comparingInt(String::length).thenComparing(Comparator.naturalOrder());

    final long[] ticks;
    final int[] firstRows;
    final int[] entities;
    final List<String> ids;
    final int[] rowOfRecord;

    RowIndex(LongArrayList recordTicks, IntArrayList recordIds, List<String> idsAsMet) {
        int records = recordTicks.size();
        ids = idsAsMet.stream().sorted(ID_ORDER).toList();
        int[] entityOfId = idsAsMet.stream()
                .mapToInt(id -> Collections.binarySearch(ids, id, ID_ORDER))
                .toArray();
        ticks = withoutRepeats(recordTicks.toLongArray());

        long[] keys = new long[records];
        Arrays.setAll(
                keys,
                record -> (long) Arrays.binarySearch(ticks, recordTicks.getLong(record)) << Integer.SIZE
                        | entityOfId[recordIds.getInt(record)]);
        long[] rows = withoutRepeats(keys.clone());
        rowOfRecord = new int[records];
        Arrays.setAll(rowOfRecord, record -> Arrays.binarySearch(rows, keys[record]));
        entities = Arrays.stream(rows).mapToInt(key -> (int) key).toArray();
        firstRows = new int[ticks.length + 1];
        for (int row = 0; row < rows.length; row++) {
            firstRows[(int) (rows[row] >>> Integer.SIZE) + 1] = row + 1;
        }
    }

    /** Sorts in place and drops repeats, without the boxing of {@code LongStream.distinct}. */
    private static long[] withoutRepeats(long[] values) {
        Arrays.sort(values);
        int kept = 0;
        for (long value : values) {
            if (kept == 0 || values[kept - 1] != value) {
                values[kept++] = value;
            }
        }
        return Arrays.copyOf(values, kept);
    }
}
