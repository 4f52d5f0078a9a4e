package io.shadowring.bench.simulate;

import java.util.EnumMap;
import java.util.Locale;
import java.util.Map;

/** What matches have done, to show that the checks had something to check. */
public final class Tally {
    /** What is counted. */
    public enum Count {
        TICKS,
        PACKETS,
        /** Packets that the server gave up on. */
        PACKETS_LOST,
        /** Changes that were put off. */
        DEFERRALS,
        EVENTS,
        COMMITS_IN_A_SINK,
        /** Connections closed for taking events too slowly. */
        OVERFLOWS,
        /** Packets found identical in a twin with other secrets. */
        TWIN_PACKETS;

        /** Its name in output. */
        public String label() {
            return name().toLowerCase(Locale.ROOT);
        }
    }

    private final Map<Count, Long> counts = new EnumMap<>(Count.class);

    public long get(Count count) {
        return counts.getOrDefault(count, 0L);
    }

    void add(Count count, long amount) {
        counts.merge(count, amount, Long::sum);
    }

    void addAll(Tally other) {
        other.counts.forEach(this::add);
    }
}
