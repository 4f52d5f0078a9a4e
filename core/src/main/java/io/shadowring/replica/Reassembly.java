package io.shadowring.replica;

import io.shadowring.Receipt;
import io.shadowring.offheap.BitReader;
import io.shadowring.offheap.Memory;
import io.shadowring.offheap.Pool;
import io.shadowring.wire.Packets;

/** Puts the fragments of large records together, one record at a time in each lane. */
final class Reassembly {
    /** No sender uses smaller fragments, so the flags for a record are a small part of its size. */
    private static final int LEAST_FRAGMENT_BYTES = 64;

    private final Pool pool;
    private final long maxBytes;
    private final long[] ids = new long[Packets.LANES];
    /** The record's bytes, padding for its reader, and a flag for each fragment that has arrived; 0 once it is done. */
    private final long[] blocks = new long[Packets.LANES];

    private final int[] lengths = new int[Packets.LANES];
    private final int[] fragmentBytes = new int[Packets.LANES];
    private final int[] missing = new int[Packets.LANES];
    private final BitReader record = new BitReader();
    private int completed = -1;

    Reassembly(Pool pool, long maxBytes) {
        this.pool = pool;
        this.maxBytes = maxBytes;
    }

    /** Takes a fragment's body. If it is the last that was missing, {@link #isComplete()} turns true. */
    Receipt add(BitReader in) {
        completed = -1;
        int lane = (int) Packets.getVarint(in, Packets.LANES);
        long id = Packets.getVarint(in, Packets.COUNTER_LIMIT) + 1;
        int length = (int) Packets.getVarint(in, Integer.MAX_VALUE);
        int each = (int) Packets.getVarint(in, Packets.MAX_PACKET_BYTES);
        int index = (int) Packets.getVarint(in, Integer.MAX_VALUE);
        long start = (long) index * each;
        long size = Math.min(each, length - start);
        if (in.failed()
                || each < LEAST_FRAGMENT_BYTES
                || size <= 0
                || length <= each
                || in.remaining() != size * Byte.SIZE) {
            return Receipt.MALFORMED;
        }
        if (id > ids[lane] && !open(lane, id, length, each)) {
            return Receipt.NO_ROOM;
        }
        if (id < ids[lane] || blocks[lane] == 0) {
            return Receipt.ACCEPTED;
        }
        if (length != lengths[lane] || each != fragmentBytes[lane]) {
            return Receipt.MALFORMED;
        }
        long flag = blocks[lane] + length + BitReader.PADDING + index;
        if (Memory.getByte(flag) == 0) {
            in.getBytes(blocks[lane] + start, (int) size);
            // The last fragment is not noted until its record has been applied, so that it can be tried again.
            if (missing[lane] == 1) {
                completed = lane;
            } else {
                Memory.putByte(flag, (byte) 1);
                missing[lane]--;
            }
        }
        return Receipt.ACCEPTED;
    }

    boolean isComplete() {
        return completed >= 0;
    }

    BitReader record() {
        record.wrap(blocks[completed], lengths[completed]);
        return record;
    }

    /** Frees the complete record, which has been applied. */
    void finish() {
        release(completed);
    }

    private boolean open(int lane, long id, int length, int each) {
        if (pool.usedBytes() + length > maxBytes) {
            return false;
        }
        release(lane);
        ids[lane] = id;
        lengths[lane] = length;
        fragmentBytes[lane] = each;
        missing[lane] = fragments(lane);
        blocks[lane] = pool.allocatePrivate(blockBytes(lane));
        Memory.zero(blocks[lane] + length, blockBytes(lane) - length);
        return true;
    }

    private void release(int lane) {
        if (blocks[lane] != 0) {
            pool.freePrivate(blocks[lane], blockBytes(lane));
            blocks[lane] = 0;
        }
    }

    private int fragments(int lane) {
        return (lengths[lane] - 1) / fragmentBytes[lane] + 1;
    }

    /** Never so small that the pool would keep it, or records of every size in turn could pile up. */
    private long blockBytes(int lane) {
        return Math.max(Pool.OWN_SLAB, (long) lengths[lane] + BitReader.PADDING + fragments(lane));
    }
}
