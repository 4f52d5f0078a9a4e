package io.shadowring.send;

import io.shadowring.offheap.BitWriter;
import io.shadowring.offheap.Memory;
import io.shadowring.offheap.Pool;
import io.shadowring.wire.Packets;

/**
 * One connection's records that are larger than a packet. Each is frozen at one commit and has a <em>lane</em> until all
 * its fragments are acknowledged, so it completes however often the actor changes.
 */
final class Transfers {
    private static final byte UNSENT = 0;
    private static final byte SENT = 1;
    private static final byte ACKNOWLEDGED = 2;

    private static final int ID = 0;
    private static final int TICK = 8;
    /** The record's bytes, and then the state of each fragment. */
    private static final int BLOCK = 16;

    private static final int LENGTH = 24;
    private static final int SLOT = 28;
    private static final int UNACKNOWLEDGED = 32;
    /** No fragment before this one is unsent. */
    private static final int SCAN = 36;

    private static final int BYTES = 40;
    private static final int LANE_BITS = 6;
    private static final int ID_MASK = (1 << 24) - 1;

    private final Pool pool;
    private final int fragmentBytes;
    private long table;
    private long busyLanes;
    private long nextId;
    private int unsent;
    private int turn;

    Transfers(Pool pool, int packetSize) {
        this.pool = pool;
        fragmentBytes = packetSize - Packets.MAX_HEADER_BYTES - Packets.MAX_FRAGMENT_PREFIX_BYTES;
    }

    int freeLanes() {
        return Packets.LANES - Long.bitCount(busyLanes);
    }

    int unsent() {
        return unsent;
    }

    long frozenTick(int lane) {
        return Memory.getLong(at(lane) + TICK);
    }

    int slot(int lane) {
        return Memory.getInt(at(lane) + SLOT);
    }

    /** Copies a record into a free lane and returns the lane. */
    int start(int slot, long tick, long bytes, int length) {
        table = table == 0 ? pool.allocate((long) BYTES * Packets.LANES) : table;
        int lane = Long.numberOfTrailingZeros(~busyLanes);
        busyLanes |= 1L << lane;
        int fragments = fragments(length);
        long block = pool.allocatePrivate((long) length + fragments);
        Memory.copy(bytes, block, length);
        Memory.zero(block + length, fragments);
        long transfer = at(lane);
        Memory.putLong(transfer + ID, nextId++);
        Memory.putLong(transfer + TICK, tick);
        Memory.putLong(transfer + BLOCK, block);
        Memory.putInt(transfer + LENGTH, length);
        Memory.putInt(transfer + SLOT, slot);
        Memory.putInt(transfer + UNACKNOWLEDGED, fragments);
        Memory.putInt(transfer + SCAN, 0);
        unsent += fragments;
        return lane;
    }

    /** Frees a lane, finished or not. */
    void stop(int lane) {
        int length = Memory.getInt(at(lane) + LENGTH);
        for (int index = 0; index < fragments(length); index++) {
            unsent -= Memory.getByte(state(lane, index)) == UNSENT ? 1 : 0;
        }
        pool.freePrivate(Memory.getLong(at(lane) + BLOCK), (long) length + fragments(length));
        busyLanes &= ~(1L << lane);
    }

    /** Writes an unsent fragment, taking the lanes in turn, and notes it for the packet. There must be one. */
    void writeNext(BitWriter out, InFlight inFlight) {
        while (true) {
            turn = (turn + 1 + Long.numberOfTrailingZeros(Long.rotateRight(busyLanes, turn + 1))) % Packets.LANES;
            long transfer = at(turn);
            int length = Memory.getInt(transfer + LENGTH);
            int index = Memory.getInt(transfer + SCAN);
            while (index < fragments(length) && Memory.getByte(state(turn, index)) != UNSENT) {
                index++;
            }
            Memory.putInt(transfer + SCAN, index);
            if (index < fragments(length)) {
                Memory.putByte(state(turn, index), SENT);
                unsent--;
                write(out, transfer, length, index);
                inFlight.note(InFlight.FRAGMENT, key(turn), index);
                return;
            }
        }
    }

    /** Returns the lane if this was its last fragment to be acknowledged, otherwise -1. */
    int acknowledge(long note) {
        int lane = laneOf(note);
        if (lane < 0 || Memory.getByte(state(lane, InFlight.second(note))) == ACKNOWLEDGED) {
            return -1;
        }
        unsent -= Memory.getByte(state(lane, InFlight.second(note))) == UNSENT ? 1 : 0;
        Memory.putByte(state(lane, InFlight.second(note)), ACKNOWLEDGED);
        int left = Memory.getInt(at(lane) + UNACKNOWLEDGED) - 1;
        Memory.putInt(at(lane) + UNACKNOWLEDGED, left);
        return left == 0 ? lane : -1;
    }

    void lose(long note) {
        int lane = laneOf(note);
        int index = InFlight.second(note);
        if (lane >= 0 && Memory.getByte(state(lane, index)) == SENT) {
            Memory.putByte(state(lane, index), UNSENT);
            Memory.putInt(at(lane) + SCAN, Math.min(index, Memory.getInt(at(lane) + SCAN)));
            unsent++;
        }
    }

    private void write(BitWriter out, long transfer, int length, int index) {
        Packets.putVarint(out, turn);
        Packets.putVarint(out, Memory.getLong(transfer + ID));
        Packets.putVarint(out, length);
        Packets.putVarint(out, fragmentBytes);
        Packets.putVarint(out, index);
        long start = (long) index * fragmentBytes;
        long size = Math.min(fragmentBytes, length - start);
        long offset = out.skipBytes(size);
        Memory.copy(Memory.getLong(transfer + BLOCK) + start, out.at(offset), size);
    }

    /** The lane of a fragment's note, or -1 if its transfer is over. */
    private int laneOf(long note) {
        int lane = InFlight.first(note) & (Packets.LANES - 1);
        return (busyLanes >>> lane & 1) != 0 && key(lane) == InFlight.first(note) ? lane : -1;
    }

    /** The lane with the low bits of its transfer's id, of which there are far more than packets kept. */
    private int key(int lane) {
        return ((int) Memory.getLong(at(lane) + ID) & ID_MASK) << LANE_BITS | lane;
    }

    private long state(int lane, int index) {
        return Memory.getLong(at(lane) + BLOCK) + Memory.getInt(at(lane) + LENGTH) + index;
    }

    private int fragments(int length) {
        return (length + fragmentBytes - 1) / fragmentBytes;
    }

    private long at(int lane) {
        return table + (long) lane * BYTES;
    }
}
