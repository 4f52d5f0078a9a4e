package io.shadowring.wire;

import io.shadowring.offheap.BitReader;
import io.shadowring.offheap.BitWriter;
import io.shadowring.offheap.Memory;

/** The header of every packet: a type byte, then a tick and a sequence number as varints. Neither ever wraps. */
public final class Packets {
    public static final int STATE = 1;
    public static final int FRAGMENT = 2;
    public static final int EVENTS = 3;
    public static final int ACK = 4;
    /** A state packet which also says that the client has all it could see when it joined. */
    public static final int STATE_CAUGHT_UP = 5;

    public static final int MAX_HEADER_BYTES = 19;
    public static final int MIN_PACKET_BYTES = 128;
    public static final int MAX_PACKET_BYTES = 65_507;
    /** Ticks and sequence numbers stay below this, so that sums of them cannot overflow. */
    public static final long COUNTER_LIMIT = 1L << 62;
    /** A replica drops a packet this many ticks older than its newest, and so need not remember removals longer. */
    public static final int REORDER_TICKS = 64;
    /** Records of several packets that may be on their way at once. */
    public static final int LANES = 64;
    /** The most that a fragment adds after the header: lane, transfer, total bytes, fragment bytes and index. */
    public static final int MAX_FRAGMENT_PREFIX_BYTES = 1 + 9 + 5 + 3 + 5;

    private Packets() {}

    public static int checkedPacketSize(int bytes) {
        if (bytes < MIN_PACKET_BYTES || bytes > MAX_PACKET_BYTES) {
            throw new IllegalArgumentException(
                    "packetSize must be from " + MIN_PACKET_BYTES + " to " + MAX_PACKET_BYTES + ": value=" + bytes);
        }
        return bytes;
    }

    public static void putVarint(BitWriter out, long value) {
        long offset = out.skipBytes(varintBytes(value));
        putVarint(out.at(offset), value);
    }

    /** Reads a varint, failing and returning 0 unless it is below {@code limit}. */
    public static long getVarint(BitReader in, long limit) {
        long value = 0;
        for (int shift = 0; shift < 63; shift += 7) {
            long group = in.get(8);
            value |= (group & 0x7F) << shift;
            if (group < 0x80) {
                if (value < limit) {
                    return value;
                }
                break;
            }
        }
        in.fail();
        return 0;
    }

    static void putVarint(long address, long value) {
        long at = address;
        long rest = value;
        for (; rest >= 0x80; rest >>>= 7) {
            Memory.putByte(at++, (byte) (rest | 0x80));
        }
        Memory.putByte(at, (byte) rest);
    }

    static int varintBytes(long value) {
        return (70 - Long.numberOfLeadingZeros(value | 1)) / 7;
    }
}
