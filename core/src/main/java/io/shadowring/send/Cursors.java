package io.shadowring.send;

import io.shadowring.offheap.Bitset;
import io.shadowring.offheap.Fifo;
import io.shadowring.offheap.LongMap;
import io.shadowring.offheap.Memory;
import io.shadowring.offheap.Pool;
import io.shadowring.offheap.Prefetch;

/**
 * The actors for which one connection is behind its horizon: lost, put off, or newly visible or hidden.
 *
 * <p>A cursor is <em>owed</em> a tick, the last at which something went wrong. An acknowledged record at or past that tick
 * <em>settles</em> it: from there on the horizon vouches for the actor again. It is released once both states that
 * ordinary records refer to, the horizon and the one before, have reached that record.
 */
final class Cursors {
    /** The baseline of a client that may hold nothing of the actor. */
    static final long NO_BASELINE = -1;

    /** It was visible when the connection joined, and is not acknowledged yet. */
    static final int JOINING = 1;
    /** The relation that it lost ended with the actor still alive. */
    static final int LEFT = 2;
    /** The relation that it lost ended with the actor destroyed. */
    static final int DESTROYED = 4;

    private static final int SETTLED = 8;

    private static final int BASELINE = 0;
    private static final int OWED = 8;
    /** Records before this tick were made for another relation, and their fate means nothing. */
    private static final int FLOOR = 16;

    private static final int LAST_SENT = 24;
    private static final int WAITING_SINCE = 32;
    private static final int FLAGS = 40;
    /** One more than the lane that carries the actor's frozen record, or 0. */
    private static final int LANE = 44;

    private static final int BYTES = 48;

    /** The slots with a cursor. */
    final Bitset behind;
    /** Those among them that need a record whether or not they change. */
    final Bitset pending;

    private final LongMap bySlot;
    /** The tick and slot of each settled cursor, in the order of settling. */
    private final Fifo settling;

    private final Prefetch prefetch = new Prefetch();
    private int joining;
    private int pendingCount;

    Cursors(Pool pool, int slots) {
        behind = new Bitset(pool, slots);
        pending = new Bitset(pool, slots);
        bySlot = new LongMap(pool, BYTES);
        settling = new Fifo(pool, 2 * Long.BYTES, 0);
    }

    /** A slot's cursor, or 0. It holds until a cursor is made or released. */
    long find(int slot) {
        return bySlot.find(slot);
    }

    /** Reads the places of some slots' cursors ahead: a lost packet makes dozens, each in a cache line of its own. */
    void readAhead(Bitset slots) {
        long touched = 0;
        for (int word = slots.nextWord(0); word >= 0; word = slots.nextWord(word + 1)) {
            for (long bits = slots.word(word); bits != 0; bits &= bits - 1) {
                touched += touchAll(word << 6 | Long.numberOfTrailingZeros(bits));
            }
        }
        prefetch.keep(touched);
    }

    /** The same for the notes of a flight that an ack has work to do for, whose number it returns. */
    int readAhead(InFlight inFlight, long flight) {
        long touched = 0;
        int count = 0;
        for (; count < InFlight.noteCount(flight) && InFlight.isTracked(inFlight.note(flight, 0, count)); count++) {
            touched += bySlot.touch(InFlight.first(inFlight.note(flight, 0, count)));
        }
        prefetch.keep(touched);
        return count;
    }

    long touch(int slot) {
        return bySlot.touch(slot);
    }

    /** Reads all that making or releasing a slot's cursor writes. */
    long touchAll(int slot) {
        return bySlot.touch(slot) + behind.touch(slot) + pending.touch(slot);
    }

    /** Reads what every pass does. */
    long touch() {
        return behind.touch() + pending.touch() + settling.touch();
    }

    int pendingCount() {
        return pendingCount;
    }

    boolean isJoining() {
        return joining > 0;
    }

    static long baseline(long cursor, long horizon) {
        long own = Memory.getLong(cursor + BASELINE);
        return is(cursor, SETTLED) ? Math.max(own, horizon) : own;
    }

    static boolean is(long cursor, int flags) {
        return (Memory.getInt(cursor + FLAGS) & flags) != 0;
    }

    /** The lane of the actor's frozen record, or -1. */
    static int lane(long cursor) {
        return Memory.getInt(cursor + LANE) - 1;
    }

    static void setLane(long cursor, int lane) {
        Memory.putInt(cursor + LANE, lane + 1);
    }

    /** The ticks for which an actor that is due now has waited, this one included. */
    long waited(int slot, long tick) {
        return pending.get(slot) ? tick - Memory.getLong(find(slot) + WAITING_SINCE) + 1 : 1;
    }

    /** Starts an actor over after its relation changed. */
    void restart(int slot, long tick, int flags) {
        long cursor = owe(slot, tick, NO_BASELINE);
        joining += (flags & JOINING) != 0 && !is(cursor, JOINING) ? 1 : 0;
        Memory.putInt(cursor + FLAGS, (Memory.getInt(cursor + FLAGS) & JOINING) | flags);
        Memory.putLong(cursor + BASELINE, NO_BASELINE);
        Memory.putLong(cursor + FLOOR, tick);
        makePending(slot, cursor, tick);
    }

    /** Notes that an actor was not sent in the pass of a tick, though it was due. */
    void defer(int slot, long tick, long horizon) {
        makePending(slot, owe(slot, tick, horizon), tick);
    }

    /** Notes that an actor's record of a tick is given up. The horizon must not have reached that tick. */
    void lose(int slot, long tick, long horizon) {
        long cursor = find(slot);
        if (cursor != 0 && (tick < Memory.getLong(cursor + FLOOR) || tick <= Memory.getLong(cursor + BASELINE))) {
            return;
        }
        // A later record that is still on its way covers this one, and will be acknowledged or lost in its turn.
        boolean covered = cursor != 0 && !is(cursor, SETTLED) && Memory.getLong(cursor + LAST_SENT) > tick;
        cursor = owe(slot, tick, horizon);
        if (!covered) {
            makePending(slot, cursor, tick);
        }
    }

    /** Notes a record sent for a cursor. */
    void sent(int slot, long cursor, long tick, boolean removal) {
        Memory.putLong(cursor + LAST_SENT, tick);
        if (!removal) {
            clear(cursor, LEFT | DESTROYED);
        }
        clearPending(slot);
    }

    /** Notes that an actor's record of a tick has arrived, even if it had been given up. */
    void acknowledge(int slot, long tick) {
        long cursor = find(slot);
        if (cursor == 0
                || is(cursor, SETTLED)
                || tick < Memory.getLong(cursor + FLOOR)
                || tick <= Memory.getLong(cursor + BASELINE)) {
            return;
        }
        Memory.putLong(cursor + BASELINE, tick);
        joining -= is(cursor, JOINING) ? 1 : 0;
        clear(cursor, JOINING);
        if (tick >= Memory.getLong(cursor + OWED)) {
            Memory.putInt(cursor + FLAGS, Memory.getInt(cursor + FLAGS) | SETTLED);
            clearPending(slot);
            long entry = settling.add();
            Memory.putLong(entry, tick);
            Memory.putLong(entry + Long.BYTES, slot);
        }
    }

    /** Releases the cursors that settled at or before the state before the horizon. */
    void release(long priorHorizon) {
        long touched = 0;
        for (long at = settling.head(); at < settling.tail() && Memory.getLong(settling.at(at)) <= priorHorizon; at++) {
            int slot = (int) Memory.getLong(settling.at(at) + Long.BYTES);
            touched += bySlot.touch(slot) + behind.touch(slot);
        }
        prefetch.keep(touched);
        for (;
                !settling.isEmpty() && Memory.getLong(settling.at(settling.head())) <= priorHorizon;
                settling.dropTo(settling.head() + 1)) {
            int slot = (int) Memory.getLong(settling.at(settling.head()) + Long.BYTES);
            long cursor = find(slot);
            if (cursor != 0 && is(cursor, SETTLED) && Memory.getLong(cursor + BASELINE) <= priorHorizon) {
                bySlot.remove(slot);
                behind.clear(slot);
            }
        }
    }

    /** Gives back the memory of a burst that is long over. */
    void trim() {
        bySlot.trim();
    }

    /** Finds or makes an unsettled cursor that is owed at least a tick. */
    long owe(int slot, long tick, long horizon) {
        int before = bySlot.size();
        long cursor = bySlot.insert(slot);
        if (bySlot.size() != before) {
            behind.set(slot);
            Memory.putLong(cursor + BASELINE, horizon);
        } else {
            Memory.putLong(cursor + BASELINE, baseline(cursor, horizon));
            clear(cursor, SETTLED);
        }
        Memory.putLong(cursor + OWED, Math.max(tick, Memory.getLong(cursor + OWED)));
        return cursor;
    }

    private void makePending(int slot, long cursor, long since) {
        if (!pending.get(slot)) {
            pending.set(slot);
            pendingCount++;
            Memory.putLong(cursor + WAITING_SINCE, since);
        }
    }

    private void clearPending(int slot) {
        if (pending.getSparse(slot)) {
            pending.clear(slot);
            pendingCount--;
        }
    }

    private static void clear(long cursor, int flags) {
        Memory.putInt(cursor + FLAGS, Memory.getInt(cursor + FLAGS) & ~flags);
    }
}
