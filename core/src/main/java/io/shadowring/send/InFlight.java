package io.shadowring.send;

import io.shadowring.offheap.Fifo;
import io.shadowring.offheap.LongList;
import io.shadowring.offheap.Memory;
import io.shadowring.offheap.Pool;

/**
 * The packets that one connection has been sent, with <em>notes</em> of what they carried. They are kept as <em>flights</em>,
 * each either one packet with any notes, or a run of shared packets with a {@link #RANGE} each. A packet is <em>open</em> until
 * it is acknowledged or given up, and one that is given up is kept a while longer, since its ack may yet come.
 */
final class InFlight {
    /** A note of one slot that had no cursor: any long whose low half is the slot. */
    static final int SLOT = 0;
    /** A note of every common slot from one to another that changed since the pass before: a whole shared packet. */
    static final int RANGE = 1;
    /** A note of one slot that had a cursor. Only such a record moves a cursor when it is acknowledged. */
    static final int CURSOR = 2;
    /** A note of one fragment. */
    static final int FRAGMENT = 3;
    /** A note that stands for nothing. */
    static final long BLANK = -1;

    /** A flight's flag: some note is of a cursor or a fragment, so an ack has work to do. Such notes come first. */
    static final int TRACKED = 1;
    /** A flight's flag: it tells the client that it has caught up. */
    static final int CAUGHT_UP = 2;

    static final int LONGEST_RUN = Long.SIZE;

    /** The most closed packets kept behind one that was given up. */
    private static final int KEPT_FOR_LATE_ACKS = 512;

    private static final int KIND_SHIFT = 30;

    private static final int SEQUENCE = 0;
    private static final int TICK = 8;
    private static final int LAST_PASS = 16;
    /** A bit for each packet that is open. */
    private static final int OPEN = 24;

    private static final int UNACKNOWLEDGED = 32;
    private static final int FIRST_NOTE = 40;
    private static final int FLOOR = 48;
    private static final int NOTE_COUNT = 56;
    private static final int SPAN = 60;
    private static final int COUNT = 62;
    private static final int FLAGS = 63;
    private static final int BYTES = 64;

    private final Fifo flights;
    private final Fifo notes;
    /** The position of the oldest flight with an open packet, or of the next to be added. */
    private long oldestOpen;

    private long nextSequence;
    private long firstNewNote;
    private int newFlags;

    InFlight(Pool pool, long firstSequence) {
        flights = new Fifo(pool, BYTES, 0);
        notes = new Fifo(pool, Long.BYTES, 0);
        nextSequence = firstSequence;
    }

    long nextSequence() {
        return nextSequence;
    }

    /** Reads what every pass does, for a {@link io.shadowring.offheap.Prefetch}. */
    long touch() {
        return flights.touch() + notes.touch() + (oldestFlight() == 0 ? 0 : tick(oldestFlight()));
    }

    /** The oldest flight with an open packet, or 0. */
    long oldestFlight() {
        return oldestOpen == flights.tail() ? 0 : flights.at(oldestOpen);
    }

    /** The sequence number of the oldest open packet, or if there is none, of the next. */
    long oldest() {
        long flight = oldestFlight();
        return flight == 0
                ? nextSequence
                : sequence(flight) + Long.numberOfTrailingZeros(Memory.getLong(flight + OPEN));
    }

    /** Adds a note to the flight that {@link #add} makes next. */
    void note(int kind, int first, int second) {
        Memory.putLong(notes.add(), noteOf(kind, first, second));
        newFlags |= kind >= CURSOR ? TRACKED : 0;
    }

    /** The same for part of a list of slots, ranges and blanks. */
    void noteAll(LongList list, int from, int to) {
        notes.addAll(list, from, to);
    }

    /** Adds a flight of open packets and returns the first one's sequence number. */
    long add(int count, long tick, long lastPass, long passBefore, long floor, int flags) {
        long flight = flights.add();
        Memory.putLong(flight + SEQUENCE, nextSequence);
        Memory.putLong(flight + TICK, tick);
        Memory.putLong(flight + LAST_PASS, lastPass);
        Memory.putLong(flight + OPEN, -1L >>> -count);
        Memory.putLong(flight + UNACKNOWLEDGED, -1L >>> -count);
        Memory.putLong(flight + FIRST_NOTE, firstNewNote);
        Memory.putLong(flight + FLOOR, floor);
        Memory.putInt(flight + NOTE_COUNT, (int) (notes.tail() - firstNewNote));
        Memory.putShort(flight + SPAN, (short) Math.min(Short.MAX_VALUE, lastPass - passBefore));
        Memory.putByte(flight + COUNT, (byte) count);
        Memory.putByte(flight + FLAGS, (byte) (flags | newFlags));
        firstNewNote = notes.tail();
        newFlags = 0;
        nextSequence += count;
        return nextSequence - count;
    }

    /** Closes the oldest open packet without an ack, and returns its index in its flight. */
    int giveUpOldest() {
        long flight = oldestFlight();
        long open = Memory.getLong(flight + OPEN);
        Memory.putLong(flight + OPEN, open & (open - 1));
        skipClosed();
        return Long.numberOfTrailingZeros(open);
    }

    /** The position of the oldest flight kept that has a sequence number or a later one. */
    long positionOf(long sequence) {
        long low = flights.head();
        if (low == flights.tail() || end(flights.at(low)) > sequence) {
            return low;
        }
        for (long high = flights.tail(); low < high; ) {
            long middle = (low + high) >>> 1;
            if (end(flights.at(middle)) <= sequence) {
                low = middle + 1;
            } else {
                high = middle;
            }
        }
        return low;
    }

    /** The flight at a position if it has a sequence number or an earlier one, otherwise 0. */
    long flightUpTo(long position, long sequence) {
        return position < flights.tail() && sequence(flights.at(position)) <= sequence ? flights.at(position) : 0;
    }

    /** Whether any of a flight's packets is open. */
    static boolean isOpen(long flight) {
        return Memory.getLong(flight + OPEN) != 0;
    }

    /** Closes a flight's packets within a range that it overlaps, and returns whether any was not acknowledged before. */
    boolean acknowledge(long flight, long first, long last) {
        long below = first - sequence(flight);
        long upTo = last - sequence(flight);
        long range = (below <= 0 ? -1L : -1L << below) & (upTo >= Long.SIZE ? -1L : -1L >>> ~upTo);
        long unacknowledged = Memory.getLong(flight + UNACKNOWLEDGED);
        if ((unacknowledged & range) == 0) {
            return false;
        }
        Memory.putLong(flight + UNACKNOWLEDGED, unacknowledged & ~range);
        Memory.putLong(flight + OPEN, Memory.getLong(flight + OPEN) & ~range);
        skipClosed();
        return true;
    }

    /** Forgets the closed flights that need no ack any more, or that an ack overtook and that are older than a tick. */
    void trim(long highestAcknowledged, long oldestTick) {
        long position = flights.head();
        for (; position < oldestOpen; position++) {
            long flight = flights.at(position);
            if (Memory.getLong(flight + UNACKNOWLEDGED) != 0
                    && (end(flight) > highestAcknowledged + 1 || tick(flight) >= oldestTick)
                    && oldest() - end(flight) < KEPT_FOR_LATE_ACKS) {
                break;
            }
        }
        flights.dropTo(position);
        notes.dropTo(flights.isEmpty() ? firstNewNote : Memory.getLong(flights.at(position) + FIRST_NOTE));
    }

    /** One of the notes of the packet at an index in a flight. */
    long note(long flight, int packet, int index) {
        return Memory.getLong(notes.at(Memory.getLong(flight + FIRST_NOTE) + packet + index));
    }

    /** The number of notes that each of a flight's packets has. */
    static int noteCount(long flight) {
        return Memory.getByte(flight + COUNT) == 1 ? Memory.getInt(flight + NOTE_COUNT) : 1;
    }

    /** A note. The first value has 30 bits, and the second is not negative. */
    static long noteOf(int kind, int first, int second) {
        return (long) second << 32 | (long) kind << KIND_SHIFT | first;
    }

    /** Whether an ack has work to do for a note. */
    static boolean isTracked(long note) {
        return note != BLANK && kind(note) >= CURSOR;
    }

    static int kind(long note) {
        return (int) note >>> KIND_SHIFT;
    }

    static int first(long note) {
        return (int) note & ((1 << KIND_SHIFT) - 1);
    }

    static int second(long note) {
        return (int) (note >>> 32);
    }

    static long tick(long flight) {
        return Memory.getLong(flight + TICK);
    }

    /** The pass before the flight's own: the horizon, while this is the oldest open flight and nothing holds it. */
    static long lastPass(long flight) {
        return Memory.getLong(flight + LAST_PASS);
    }

    /** The pass before that, or a later tick if it is too long before for any record to refer to it. */
    static long passBefore(long flight) {
        return lastPass(flight) - Memory.getShort(flight + SPAN);
    }

    /** The flight's records stand for their actors' changes after this tick: its last pass, unless it has repairs. */
    static long floor(long flight) {
        return Memory.getLong(flight + FLOOR);
    }

    static boolean is(long flight, int flag) {
        return (Memory.getByte(flight + FLAGS) & flag) != 0;
    }

    private void skipClosed() {
        while (oldestOpen < flights.tail() && !isOpen(flights.at(oldestOpen))) {
            oldestOpen++;
        }
    }

    private static long sequence(long flight) {
        return Memory.getLong(flight + SEQUENCE);
    }

    private static long end(long flight) {
        return sequence(flight) + Memory.getByte(flight + COUNT);
    }
}
