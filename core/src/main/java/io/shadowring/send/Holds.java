package io.shadowring.send;

import io.shadowring.offheap.Fifo;
import io.shadowring.offheap.Memory;
import io.shadowring.offheap.Pool;

/**
 * One connection's repairs that have no cursors. The packet that carries them <em>holds</em> the horizon at a <em>floor</em>,
 * before the loss, until it is closed. The client then has every actor at least as new as the horizon but not exactly as of
 * it, so whole numbers are absolute until the horizon has passed the last such repair.
 */
final class Holds {
    static final long NONE = Long.MAX_VALUE;

    private static final int SEQUENCE = 0;
    private static final int FLOOR = 8;

    /** Whether the last pass was mostly what shared packets can carry, which is when holding pays. */
    boolean mostlyCommon;
    /** Holding took too many bytes, and is not to be tried before this tick. */
    long retryTick;

    private final Fifo packets;
    private long lastRepair;

    Holds(Pool pool) {
        packets = new Fifo(pool, 2 * Long.BYTES, 0);
    }

    /** Whether the client holds the very state of a baseline, given that it holds that or a later one. */
    boolean isExact(long baseline) {
        return baseline >= lastRepair;
    }

    void noteRepair(long tick) {
        lastRepair = tick;
    }

    void add(long sequence, long floor) {
        long packet = packets.add();
        Memory.putLong(packet + SEQUENCE, sequence);
        Memory.putLong(packet + FLOOR, floor);
    }

    /** The lowest floor of the packets from a sequence number on, or {@link #NONE}. Those before it are forgotten. */
    long floor(long oldestSequence) {
        long lowest = NONE;
        for (long i = packets.head(); i < packets.tail(); i++) {
            if (Memory.getLong(packets.at(i) + SEQUENCE) < oldestSequence) {
                packets.dropTo(i + 1);
            } else {
                lowest = Math.min(lowest, Memory.getLong(packets.at(i) + FLOOR));
            }
        }
        return lowest;
    }
}
