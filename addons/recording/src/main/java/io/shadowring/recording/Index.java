package io.shadowring.recording;

import io.shadowring.layout.Schema;
import io.shadowring.layout.SchemaException;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.Arrays;
import org.agrona.collections.LongArrayList;
import org.jspecify.annotations.Nullable;

/** What one reading of a whole file finds. It does not change afterwards. */
final class Index {
    /** The first tick at which each keyframe is complete, and the position at which it begins. */
    final LongArrayList keyframeTicks = new LongArrayList();

    final LongArrayList keyframePositions = new LongArrayList();

    /** Null if the file ends before its layouts do. */
    @Nullable
    Schema schema;

    double ticksPerSecond;
    long firstTick = -1;
    long lastTick = -1;
    long frames;
    long laggingFrames;
    /** The ticks' frames lie from here up to {@link #end}. */
    long start;

    long end;
    long unreadBytes;
    Ending ending = Ending.CUT_SHORT;

    Index(Source source) throws IOException {
        FrameReader reader = new FrameReader(source);
        if (readPreamble(reader, source.size()) && reader.read(Format.PREAMBLE_BYTES)) {
            readHead(reader.body());
            start = reader.next();
            readTicks(reader);
        }
        if (ending != Ending.CUT_SHORT) {
            unreadBytes = reader.endOfData(reader.next()) - reader.next();
            return;
        }
        unreadBytes = reader.endOfData(end) - end;
        long endMark = source.size() - Format.FRAME_HEADER_BYTES - Format.END_BYTES;
        if (endMark > end && reader.read(endMark) && reader.body().get() == Format.END) {
            if (schema == null) {
                throw new RecordingException("the recording is damaged: its layouts fail their checksum");
            }
            ending = Ending.DAMAGED;
        }
    }

    /** The position of the last keyframe that is complete at a tick, or else that of the first frame. */
    long keyframeFor(long tick) {
        int low = 0;
        for (int high = keyframeTicks.size(); low < high; ) {
            int middle = (low + high) >>> 1;
            if (keyframeTicks.getLong(middle) <= tick) {
                low = middle + 1;
            } else {
                high = middle;
            }
        }
        return low == 0 ? start : keyframePositions.getLong(low - 1);
    }

    /** Returns false if the file ends within it. */
    private static boolean readPreamble(FrameReader reader, long size) throws IOException {
        byte[] found = new byte[(int) Math.min(size, Format.PREAMBLE_BYTES)];
        reader.load(0, found.length).get(found);
        int matching = Arrays.mismatch(found, Format.preamble());
        if (matching < 0) {
            return true;
        }
        if (reader.endOfData(matching) == matching) {
            return false;
        }
        if (matching < Format.MAGIC.length || found.length < Format.PREAMBLE_BYTES) {
            throw new RecordingException("not a Shadowring recording: it does not start with SHDWRING and a version");
        }
        throw new RecordingException("the recording has a format that this release cannot read: version="
                + reader.load(Format.MAGIC.length, Integer.BYTES).getInt() + " supported=" + Format.VERSION);
    }

    private void readHead(ByteBuffer body) throws RecordingException {
        if (body.remaining() < Format.HEAD_BYTES || body.get() != Format.HEAD) {
            throw invalid("it does not begin with its layouts", Format.PREAMBLE_BYTES);
        }
        ticksPerSecond = body.getDouble();
        if (!RecorderConfig.isRate(ticksPerSecond) || body.remaining() > Schema.MAX_BYTES) {
            throw invalid("its tick rate or the size of its layouts is out of range", Format.PREAMBLE_BYTES);
        }
        byte[] layouts = new byte[body.remaining()];
        body.get(layouts);
        try {
            schema = Schema.fromBytes(layouts);
        } catch (SchemaException e) {
            throw new RecordingException("the recording's layouts cannot be read: " + e.getMessage(), e);
        }
    }

    private void readTicks(FrameReader reader) throws IOException {
        long keyframe = -1;
        for (end = start; reader.read(end); end = reader.next()) {
            ByteBuffer body = reader.body();
            int length = body.remaining();
            byte type = body.get();
            if (type == Format.END && length == Format.END_BYTES) {
                ending = body.get() == Format.FINISHED ? Ending.FINISHED : Ending.ABANDONED;
                return;
            }
            if (type != Format.TICK || length < Format.TICK_BYTES) {
                throw invalid("a frame is neither a tick nor the end", end);
            }
            int flags = body.get();
            long tick = body.getLong();
            if (tick <= lastTick || tick >= Format.TICK_LIMIT) {
                throw invalid("tick " + tick + " cannot follow tick " + lastTick, end);
            }
            keyframe = (flags & Format.KEYFRAME) != 0 ? end : keyframe;
            if (keyframe >= 0 && (flags & Format.CAUGHT_UP) != 0) {
                keyframeTicks.addLong(tick);
                keyframePositions.addLong(keyframe);
                keyframe = -1;
            }
            firstTick = frames++ == 0 ? tick : firstTick;
            lastTick = tick;
            laggingFrames += (flags & Format.LAGGING) != 0 ? 1 : 0;
        }
    }

    private static RecordingException invalid(String cause, long position) {
        return new RecordingException("the recording is not valid: " + cause + ": byte=" + position);
    }
}
