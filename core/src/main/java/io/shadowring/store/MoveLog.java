package io.shadowring.store;

import io.shadowring.offheap.Memory;
import io.shadowring.offheap.Pool;
import io.shadowring.wire.RowCodec;
import java.util.Arrays;

/**
 * The records of the actors whose newest change is a <em>move</em>, a change of nothing but floats, ready to pack. The
 * commit encodes each while the actor's rows are in the cache, so that senders read one dense log and neither slots nor
 * shadows. It is a ring, and only ever a short cut: an actor that is not here is encoded from its shadow.
 *
 * <p>The game thread writes it. Any read is safe; senders check {@link Store#validateNoCommitAfter} before using one.
 */
public final class MoveLog {
    /** Any record is shorter than this, and this many bits can be read at any offset, however torn the log. */
    public static final int LENGTH_MASK = 1023;

    /** The oldest baseline after which the move is the only change, from the epoch. */
    private static final int FROM = 0;
    /** The move's tick from the epoch, shifted up by a bit for whether the actor is common. */
    private static final int TICK = 4;

    private static final int BITS = 8;
    private static final int RECORD = 12;

    // An epoch ends in time for its positions and ticks to fit in ints.
    private static final int LAPS_PER_EPOCH = 64;
    private static final long LARGEST_RING = 1 << 29;
    private static final long LONGEST_EPOCH = 1 << 29;

    /** The position of each slot's move. */
    private final long index;

    private final long indexBytes;
    private final long ring;
    private final long ringBytes;
    private long epoch;
    /** Positions start a lap in, so that position 0 is always overwritten. */
    private long tail;

    MoveLog(Pool pool, int slots, ActorFormat[] formats, long initialTick) {
        int mostFloats = Arrays.stream(formats)
                .mapToInt(format -> Long.bitCount(format.moveCells))
                .max()
                .orElse(0);
        // Room for every actor to move in one tick.
        long wanted = (mostFloats == 0 ? 1L : slots) * (RECORD + Float.BYTES * (mostFloats + 1));
        ringBytes = Math.min(LARGEST_RING, Long.highestOneBit(wanted - 1) << 1);
        // A record may run past the end, and be read a little past its own.
        ring = pool.allocate(ringBytes + RECORD + LENGTH_MASK / Byte.SIZE + Pool.LINE);
        indexBytes = (long) Integer.BYTES * slots;
        index = pool.allocate(indexBytes);
        startEpoch(initialTick);
    }

    /** The address that {@link #find} gives offsets from. */
    public long base() {
        return ring;
    }

    /**
     * The offset of a slot's record if a move is all that happened to it after a baseline, otherwise 0. The int before a
     * record is its length in bits. This has no branch, so that the cache misses of a loop overlap.
     *
     * @param seen whether the reader sees the actor even if it is not common, as the lowest bit
     */
    public long find(int slot, long baseline, long seen) {
        long position = Memory.getInt(index + (long) Integer.BYTES * slot) & 0xFFFFFFFFL;
        long offset = position & (ringBytes - 1);
        long tick = Memory.getInt(ring + offset + TICK);
        long refused = (position - (tail - ringBytes))
                | (baseline - epoch - Memory.getInt(ring + offset + FROM))
                | ((tick >> 1) - (baseline - epoch + 1))
                | ~(tick | seen) << 63;
        return (offset + RECORD) & ~(refused >> 63);
    }

    /** Reads a slot's move, for a {@link io.shadowring.offheap.Prefetch}. */
    public long touch(int slot) {
        long move = ring + (Memory.getInt(index + (long) Integer.BYTES * slot) & (ringBytes - 1));
        return Memory.getInt(move) ^ Memory.getInt(move + Pool.LINE / 2 - Integer.BYTES);
    }

    /** Starts the commit of a tick. */
    void begin(long tick) {
        if (tail > Math.min(LAPS_PER_EPOCH * ringBytes, 2 * LARGEST_RING) || tick - epoch >= LONGEST_EPOCH) {
            startEpoch(tick);
        }
    }

    /** Logs a move that is now the head of the actor's only section, and copies its floats from the live row to the shadow. */
    void add(int slot, long entry, ActorFormat format, long row, long cells, long tick) {
        if (format.lastMove != cells) {
            format.lastMove = cells;
            format.lastMoveStart = RowCodec.floatsStart(format.row, cells);
        }
        long move = ring + (tail & (ringBytes - 1));
        long from = ChangelistRing.onlyChangeSince(entry) - epoch;
        Memory.putInt(move + FROM, (int) (from < Integer.MIN_VALUE ? Integer.MIN_VALUE : from));
        Memory.putInt(
                move + TICK, (int) (tick - epoch) << 1 | (Slots.committedFlags(entry) & Slots.COMMON) / Slots.COMMON);
        int startBits = format.row.floatsStartBits;
        long carry = format.lastMoveStart;
        long to = move + RECORD;
        for (long left = cells; left != 0; left &= left - 1, to += Float.BYTES) {
            long cell = row + (long) Float.BYTES * Long.numberOfTrailingZeros(left);
            long bits = Memory.getInt(cell) & 0xFFFFFFFFL;
            Memory.putInt(cell + format.shadowOffset, (int) bits);
            carry |= bits << startBits;
            Memory.putInt(to, (int) carry);
            carry >>>= Float.SIZE;
        }
        Memory.putInt(to, (int) carry);
        Memory.putInt(move + BITS, startBits + Byte.SIZE * (int) (to - move - RECORD));
        Memory.putInt(index + (long) Integer.BYTES * slot, (int) tail);
        tail += to + Float.BYTES - move;
    }

    /** Forgets a slot's move, because something else about its actor has changed. */
    void drop(int slot) {
        Memory.putInt(index + (long) Integer.BYTES * slot, 0);
    }

    /** Forgets every move. */
    private void startEpoch(long tick) {
        Memory.zero(index, indexBytes);
        epoch = tick;
        tail = ringBytes + Pool.LINE;
    }
}
