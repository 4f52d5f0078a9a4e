package io.shadowring.recording;

import io.shadowring.layout.Payload;
import io.shadowring.layout.Schema;
import java.io.IOException;
import java.util.zip.CRC32C;
import org.agrona.DirectBuffer;
import org.agrona.ExpandableArrayBuffer;

/** Makes a file's frames one after another, in one reused buffer. {@link FrameReader} reads them. */
final class FrameBuilder {
    private static final int BODY = Format.FRAME_HEADER_BYTES;

    private final ExpandableArrayBuffer bytes = new ExpandableArrayBuffer(1 << 16);
    private final CRC32C crc = new CRC32C();
    private long position = Format.PREAMBLE_BYTES;
    private int size;

    DirectBuffer head(Schema schema, double ticksPerSecond) throws IOException {
        byte[] layouts = schema.toBytes();
        bytes.putDouble(BODY + 1, ticksPerSecond);
        bytes.putBytes(BODY + Format.HEAD_BYTES, layouts);
        size = BODY + Format.HEAD_BYTES + layouts.length;
        return seal(Format.HEAD);
    }

    void beginTick() {
        size = BODY + Format.TICK_BYTES;
    }

    void addPacket(DirectBuffer packet, int offset, int length) {
        bytes.putBytes(size + Format.ENTRY_HEADER_BYTES, packet, offset, length);
        addEntry(Format.PACKET, length);
    }

    void addEvent(Schema schema, long actor, Payload event, long tick) {
        addEntry(Format.EVENT, StoredEvent.write(schema, actor, event, tick, bytes, size + Format.ENTRY_HEADER_BYTES));
    }

    DirectBuffer tick(long tick, int flags) throws IOException {
        bytes.putByte(BODY + 1, (byte) flags);
        bytes.putLong(BODY + 2, tick);
        return seal(Format.TICK);
    }

    DirectBuffer end(byte how) throws IOException {
        bytes.putByte(BODY + 1, how);
        size = BODY + Format.END_BYTES;
        return seal(Format.END);
    }

    /** The length of the frame that was last returned. */
    int size() {
        return size;
    }

    private void addEntry(byte kind, int length) {
        bytes.putByte(size, kind);
        bytes.putInt(size + 1, length);
        size += Format.ENTRY_HEADER_BYTES + length;
    }

    private DirectBuffer seal(byte type) throws IOException {
        int length = size - BODY;
        if (length > Format.MAX_BODY_BYTES) {
            throw new IOException("a tick is too large to record: bytes=" + length + " limit=" + Format.MAX_BODY_BYTES);
        }
        bytes.putByte(BODY, type);
        bytes.putInt(0, length);
        bytes.putInt(Integer.BYTES, Format.checksum(crc, position, bytes.byteArray(), BODY, length));
        position += size;
        return bytes;
    }
}
