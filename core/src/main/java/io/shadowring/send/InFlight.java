package io.shadowring.send;

import io.shadowring.offheap.Fifo;
import io.shadowring.offheap.Memory;
import io.shadowring.offheap.Pool;

/**
 * The packets that one connection has been sent, by sequence number, each with <em>notes</em> of what it carried. A packet
 * that is given up is kept a while longer, since its ack may yet come.
 */
final class InFlight {
    static final int OPEN = 0;
    static final int ACKNOWLEDGED = 1;
    static final int GIVEN_UP = 2;

    /** A note of every common slot from one to another that changed since the pass before: a whole shared packet. */
    static final int RANGE = 0;
    /** A note of one slot that had no cursor. */
    static final int SLOT = 1;
    /** A note of one slot that had a cursor. Only such a record moves a cursor when it is acknowledged. */
    static final int CURSOR = 2;
    /** A note of one fragment. */
    static final int FRAGMENT = 3;

    /** A packet flag: some note is of a cursor or a fragment, so an ack has work to do. */
    static final int TRACKED = 1;
    /** A packet flag: it tells the client that it has caught up. */
    static final int CAUGHT_UP = 2;

    /** The most closed packets kept behind one that was given up. */
    private static final int KEPT_FOR_LATE_ACKS = 512;

    private static final int TICK = 0;
    private static final int LAST_PASS = 8;
    private static final int PASS_BEFORE = 16;
    private static final int FIRST_NOTE = 24;
    private static final int NOTE_COUNT = 32;
    private static final int STATE = 36;
    private static final int FLAGS = 37;
    private static final int BYTES = 40;

    private final Fifo packets;
    private final Fifo notes;
    /** The oldest packet that may be open. */
    private long oldest;

    private long firstNewNote;
    private int newFlags;

    InFlight(Pool pool, long firstSequence) {
        packets = new Fifo(pool, BYTES, firstSequence);
        notes = new Fifo(pool, Long.BYTES, 0);
        oldest = firstSequence;
    }

    long firstKept() {
        return packets.head();
    }

    long oldest() {
        return oldest;
    }

    long nextSequence() {
        return packets.tail();
    }

    long packet(long sequence) {
        return packets.at(sequence);
    }

    /** Adds a note to the packet that {@link #add} makes next. The first value has 30 bits. */
    void note(int kind, int first, int second) {
        Memory.putLong(notes.add(), (long) second << 32 | (long) first << 2 | kind);
        newFlags |= kind >= CURSOR ? TRACKED : 0;
    }

    /** Drops the notes made since the last packet. */
    void dropNotes() {
        notes.dropFrom(firstNewNote);
        newFlags = 0;
    }

    /** Adds an open packet and returns its sequence number. */
    long add(long tick, long lastPass, long passBefore, int flags) {
        long packet = packets.add();
        Memory.putLong(packet + TICK, tick);
        Memory.putLong(packet + LAST_PASS, lastPass);
        Memory.putLong(packet + PASS_BEFORE, passBefore);
        Memory.putLong(packet + FIRST_NOTE, firstNewNote);
        Memory.putInt(packet + NOTE_COUNT, (int) (notes.tail() - firstNewNote));
        setState(packet, OPEN);
        Memory.putByte(packet + FLAGS, (byte) (flags | newFlags));
        firstNewNote = notes.tail();
        newFlags = 0;
        return packets.tail() - 1;
    }

    /** Moves past the oldest packet, which must be closed. */
    void passOldest() {
        oldest++;
    }

    /** Forgets the closed packets that need no ack any more, or that an ack overtook and that are older than a tick. */
    void trim(long highestAcknowledged, long oldestTick) {
        long first = packets.head();
        while (first < oldest
                && (state(packet(first)) == ACKNOWLEDGED
                        || (first < highestAcknowledged && tick(packet(first)) < oldestTick)
                        || oldest - first > KEPT_FOR_LATE_ACKS)) {
            first++;
        }
        packets.dropTo(first);
        notes.dropTo(packets.isEmpty() ? firstNewNote : Memory.getLong(packet(first) + FIRST_NOTE));
    }

    long noteOf(long packet, int index) {
        return Memory.getLong(notes.at(Memory.getLong(packet + FIRST_NOTE) + index));
    }

    static int noteCount(long packet) {
        return Memory.getInt(packet + NOTE_COUNT);
    }

    static int kind(long note) {
        return (int) note & 3;
    }

    static int first(long note) {
        return (int) note >>> 2;
    }

    static int second(long note) {
        return (int) (note >>> 32);
    }

    static long tick(long packet) {
        return Memory.getLong(packet + TICK);
    }

    /** The pass before the packet's own: the horizon, while this is the oldest open packet. */
    static long lastPass(long packet) {
        return Memory.getLong(packet + LAST_PASS);
    }

    static long passBefore(long packet) {
        return Memory.getLong(packet + PASS_BEFORE);
    }

    static int state(long packet) {
        return Memory.getByte(packet + STATE);
    }

    static void setState(long packet, int state) {
        Memory.putByte(packet + STATE, (byte) state);
    }

    static boolean is(long packet, int flag) {
        return (Memory.getByte(packet + FLAGS) & flag) != 0;
    }
}
