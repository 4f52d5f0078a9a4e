package io.shadowring.store;

import io.shadowring.offheap.Memory;
import io.shadowring.offheap.Pool;
import io.shadowring.wire.RowCodec;
import java.util.Arrays;

/**
 * The records of the actors whose newest change is a <em>move</em>, a change of nothing but floats, ready to pack. The
 * commit writes each while the actor's rows are in the cache, so that senders read one dense log and neither slots nor
 * shadows. It is a ring, and only ever a short cut: an actor that is not here is encoded from its shadow.
 *
 * <p>The game thread writes it. Any read is safe; senders check {@link Store#validateNoCommitAfter} before using one.
 */
public final class MoveLog {
    private static final int TICK = 0;
    private static final int FACTS = 8;
    private static final int FLOATS = 16;

    // The facts, from the lowest bit: the record's start, its length in bits, the number of floats, whether the actor
    // is
    // common, and the ticks back from the move for which it is the only change.
    private static final int START_BITS_SHIFT = 17;
    private static final int COUNT_SHIFT = 22;
    private static final int FIELD = 31;
    private static final int COMMON_SHIFT = 27;
    private static final int WINDOW_SHIFT = 32;

    /** With a tick of moves on top of twice this, a position still fits in an int. */
    private static final long LARGEST_RING = 1 << 29;

    private static final int LAPS = 64;

    /** The position of each slot's move. */
    private final long index;

    private final long indexBytes;
    private final long ring;
    private final long ringBytes;
    /** Positions rise, and start a lap in, so that position 0 is always overwritten. */
    private long tail;

    MoveLog(Pool pool, int slots, ActorFormat[] formats) {
        int mostFloats = Arrays.stream(formats)
                .mapToInt(format -> Long.bitCount(format.moveCells))
                .max()
                .orElse(0);
        // Room for every actor to move in one tick.
        long wanted = mostFloats == 0 ? FLOATS : (long) slots * bytes(mostFloats);
        ringBytes = Math.min(LARGEST_RING, Long.highestOneBit(wanted - 1) << 1);
        ring = pool.allocate(ringBytes + 2L * bytes(FIELD));
        indexBytes = (long) Integer.BYTES * slots;
        index = pool.allocateZeroed(indexBytes);

        tail = ringBytes + Long.BYTES;
    }

    /**
     * A slot's <em>place</em> in the log if a move is all that happened to it after a baseline, otherwise 0. It has no branch,
     * so that the cache misses of a loop overlap.
     *
     * @param seen whether the reader sees the actor even if it is not common, as 1 or 0
     */
    public long find(int slot, long baseline, long seen) {
        long position = Integer.toUnsignedLong(Memory.getInt(index + (long) Integer.BYTES * slot));
        long offset = position & (ringBytes - 1);
        long facts = Memory.getLong(ring + offset + FACTS);
        long age = Memory.getLong(ring + offset + TICK) - baseline;
        long refused = (position - (tail - ringBytes))
                | (age - 1)
                | ((facts >>> WINDOW_SHIFT) - age)
                | (((facts >>> COMMON_SHIFT | seen) & 1) - 1);
        return (offset + 1) & ~(refused >> 63);
    }

    /** The address of the move at a place. */
    public long move(long place) {
        return ring - 1 + place;
    }

    /** The word that {@link #start}, {@link #startBits} and {@link #count} take apart. */
    public static long facts(long move) {
        return Memory.getLong(move + FACTS);
    }

    /** The bits of the record before its floats. */
    public static long start(long facts) {
        return facts & ((1 << START_BITS_SHIFT) - 1);
    }

    public static int startBits(long facts) {
        return (int) facts >>> START_BITS_SHIFT & FIELD;
    }

    public static int count(long facts) {
        return (int) facts >>> COUNT_SHIFT & FIELD;
    }

    /** The address of the floats. */
    public static long floats(long move) {
        return move + FLOATS;
    }

    /** Starts a commit. Now and then it forgets every move, which keeps positions short. */
    void begin() {
        if (tail > Math.min(LAPS * ringBytes, 2 * LARGEST_RING)) {
            Memory.zero(index, indexBytes);
            tail = ringBytes + Long.BYTES;
        }
    }

    /** Logs a move that is now the head of the actor's only section, and copies its floats from the live row to the shadow. */
    void add(int slot, long entry, ActorFormat format, long row, long cells, long tick) {
        if (format.lastMove != cells) {
            format.lastMove = cells;
            format.lastMoveFacts = factsOf(format, cells);
        }
        long window = tick - ChangelistRing.onlyChangeSince(entry);
        long common = (Slots.committedFlags(entry) & Slots.COMMON) != 0 ? 1L << COMMON_SHIFT : 0;
        long move = at(tail);
        Memory.putLong(move + TICK, tick);
        Memory.putLong(
                move + FACTS,
                (window < Integer.MAX_VALUE ? window : Integer.MAX_VALUE) << WINDOW_SHIFT
                        | common
                        | format.lastMoveFacts);
        long to = move + FLOATS;
        for (long left = cells; left != 0; left &= left - 1, to += Float.BYTES) {
            long cell = row + (long) Float.BYTES * Long.numberOfTrailingZeros(left);
            int bits = Memory.getInt(cell);
            Memory.putInt(cell + format.shadowOffset, bits);
            Memory.putInt(to, bits);
        }

        Memory.putInt(index + (long) Integer.BYTES * slot, (int) tail);
        tail += (to - move + Float.BYTES) & -Long.BYTES;
    }

    /** Forgets a slot's move, because something else about its actor has changed. */
    void drop(int slot) {
        Memory.putInt(index + (long) Integer.BYTES * slot, 0);
    }

    private static long factsOf(ActorFormat format, long cells) {
        long code = RowCodec.floatsCode(format.row, cells);
        return (long) Long.bitCount(cells) << COUNT_SHIFT
                | (long) RowCodec.floatsCodeBits(format.row) << START_BITS_SHIFT
                | (code ^ Long.highestOneBit(code));
    }

    private static int bytes(int floats) {
        return FLOATS + Memory.align(Float.BYTES * floats);
    }

    private long at(long position) {
        return ring + (position & (ringBytes - 1));
    }
}
