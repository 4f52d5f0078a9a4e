package io.shadowring.recording;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.util.zip.CRC32C;

/** The layout of a file; docs/recording.md has the grammar. */
final class Format {
    static final int VERSION = 1;
    static final byte[] MAGIC = "SHDWRING".getBytes(StandardCharsets.US_ASCII);
    static final int PREAMBLE_BYTES = 8 + Integer.BYTES;

    /** The length of the body, and the checksum. */
    static final int FRAME_HEADER_BYTES = 2 * Integer.BYTES;

    static final int MAX_BODY_BYTES = 1 << 28;

    // The first byte of a body.
    static final byte HEAD = 1;
    static final byte TICK = 2;
    static final byte END = 3;

    static final int HEAD_BYTES = 1 + Double.BYTES;
    static final int TICK_BYTES = 2 + Long.BYTES;
    static final int END_BYTES = 2;
    static final long TICK_LIMIT = 1L << 62;

    // The flags of a tick.
    static final int KEYFRAME = 1;
    /** Every actor has been sent whole since the last keyframe began. */
    static final int CAUGHT_UP = 2;
    /** Some actor's change had to wait for a later frame. */
    static final int LAGGING = 4;

    // The entries of a tick.
    static final byte PACKET = 1;
    static final byte EVENT = 2;
    static final int ENTRY_HEADER_BYTES = 1 + Integer.BYTES;

    // The second byte of an end.
    static final byte FINISHED = 0;
    static final byte ABANDONED = 1;

    private Format() {}

    /** The frame's place in the file counts too, so that a frame which was moved does not pass. */
    static int checksum(CRC32C crc, long position, byte[] bytes, int bodyOffset, int bodyLength) {
        crc.reset();
        for (int shift = 0; shift < Long.SIZE; shift += Byte.SIZE) {
            crc.update((int) (position >>> shift));
        }
        crc.update(bytes, bodyOffset, bodyLength);
        return (int) crc.getValue();
    }

    static byte[] preamble() {
        return ByteBuffer.allocate(PREAMBLE_BYTES)
                .order(ByteOrder.LITTLE_ENDIAN)
                .put(MAGIC)
                .putInt(VERSION)
                .array();
    }
}
