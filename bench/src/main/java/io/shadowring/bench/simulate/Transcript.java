package io.shadowring.bench.simulate;

import java.util.ArrayList;
import java.util.List;
import org.agrona.DirectBuffer;
import org.jspecify.annotations.Nullable;

/**
 * The packets that one connection was sent in a match, for its twin to be held against. Slot ids are no secret, and
 * they follow how fast other clients take their events; so once such a <em>public fact</em> differs, comparing stops.
 */
final class Transcript {
    private record Entry(long tick, @Nullable Value packet, long fact) {}

    private final List<Entry> entries = new ArrayList<>();
    private boolean recording = true;
    private boolean parted;
    private int next;
    private long compared;

    /** Turns from recording to comparing. */
    void rewind() {
        recording = false;
    }

    void packet(long tick, DirectBuffer buffer, int offset, int length) {
        byte[] bytes = new byte[length];
        buffer.getBytes(offset, bytes);
        add(new Entry(tick, Value.Bytes.of(bytes), 0));
    }

    void publicFact(long tick, long fact) {
        add(new Entry(tick, null, fact));
    }

    void end() {
        add(new Entry(Actor.NEVER, null, 0));
    }

    /** The packets that were found equal. */
    long compared() {
        return compared;
    }

    private void add(Entry entry) {
        if (recording) {
            entries.add(entry);
        } else if (!parted) {
            Entry first = entries.get(next++);
            parted = !first.equals(entry);
            // A fact of a tick precedes its packets, and the earlier entry is where the twins parted.
            boolean excused = (first.packet() == null && first.tick() <= entry.tick())
                    || (entry.packet() == null && entry.tick() <= first.tick());
            Check.SECRECY.require(
                    !parted || excused,
                    () -> "c0 was sent " + describe(first) + ", and with other secrets " + describe(entry));
            compared += parted || entry.packet() == null ? 0 : 1;
        }
    }

    private static String describe(Entry entry) {
        return entry.packet() == null ? "nothing" : entry.packet() + " at tick " + entry.tick();
    }
}
