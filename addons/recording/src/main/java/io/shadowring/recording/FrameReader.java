package io.shadowring.recording;

import java.io.IOException;
import java.nio.BufferUnderflowException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.zip.CRC32C;

/** Reads frames through a window that is never larger than the file. One thread owns it. */
final class FrameReader {
    private static final int WINDOW_BYTES = 1 << 16;

    private final Source source;
    private final CRC32C crc = new CRC32C();
    private byte[] array = new byte[0];
    private ByteBuffer window = ByteBuffer.wrap(array);
    private long windowStart;
    private int windowLength;
    private long next;

    FrameReader(Source source) {
        this.source = source;
    }

    /** Reads a length, which must be within what remains. */
    static int length(ByteBuffer in) {
        int length = in.getInt();
        if (length < 0 || length > in.remaining()) {
            throw new BufferUnderflowException();
        }
        return length;
    }

    /** Whether a whole frame with a right checksum is at a position. If so, {@link #body()} is ready. */
    boolean read(long position) throws IOException {
        long room = source.size() - position - Format.FRAME_HEADER_BYTES;
        if (room < 1) {
            return false;
        }
        ByteBuffer header = load(position, Format.FRAME_HEADER_BYTES);
        int length = header.getInt();
        int checksum = header.getInt();
        if (length < 1 || length > Math.min(room, Format.MAX_BODY_BYTES)) {
            return false;
        }
        ByteBuffer body = load(position + Format.FRAME_HEADER_BYTES, length);
        next = position + Format.FRAME_HEADER_BYTES + length;
        return checksum == Format.checksum(crc, position, array, body.position(), length);
    }

    ByteBuffer body() {
        return window;
    }

    /** The position after the frame that was read. */
    long next() {
        return next;
    }

    /** The end of the data from a position on, without the zeros that a recorder had yet to fill. */
    long endOfData(long from) throws IOException {
        for (long end = source.size(); end > from; end -= WINDOW_BYTES) {
            long start = Math.max(from, end - WINDOW_BYTES);
            ByteBuffer bytes = load(start, (int) (end - start));
            for (int i = bytes.limit() - 1; i >= bytes.position(); i--) {
                if (bytes.get(i) != 0) {
                    return start + i - bytes.position() + 1;
                }
            }
        }
        return from;
    }

    /** The window, with its position and limit around a range of the file. */
    ByteBuffer load(long position, int length) throws IOException {
        if (position < windowStart || position + length > windowStart + windowLength) {
            int wanted = (int) Math.min(Math.max(length, WINDOW_BYTES), source.size() - position);
            if (wanted > window.capacity()) {
                int grown = (int) Math.min(source.size(), wanted + (long) wanted / 4);
                array = new byte[grown];
                window = ByteBuffer.wrap(array).order(ByteOrder.LITTLE_ENDIAN);
            }
            windowLength = 0;
            source.read(position, array, wanted);
            windowStart = position;
            windowLength = wanted;
        }
        int offset = (int) (position - windowStart);
        return window.limit(offset + length).position(offset);
    }
}
