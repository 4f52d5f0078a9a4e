package io.shadowring.recording;

import io.shadowring.layout.Schema;
import io.shadowring.layout.SchemaException;
import io.shadowring.replica.ReplicaConfig;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Objects;

/**
 * A recording opened for reading. Any threads may share it, each with a {@link Playback} of its own.
 *
 * <p>Opening reads the file once and checks every checksum. A file that is cut short or damaged opens up to its last whole
 * tick, and {@link #ending()} says so. Whatever the bytes are, the heap that it takes is in proportion to their number,
 * and what it cannot read is a {@link RecordingException}.
 */
public final class Recording implements AutoCloseable {
    private final Source source;
    private final Index index;
    private final Schema schema;
    private final ReplicaConfig replicaConfig;

    private Recording(Source source, Index index, Schema schema, ReplicaConfig replicaConfig) {
        this.source = source;
        this.index = index;
        this.schema = schema;
        this.replicaConfig = replicaConfig;
    }

    /** Opens a file with the layouts that it holds, which are read by {@link io.shadowring.layout.Cmd}. */
    public static Recording open(Path file) throws IOException {
        return open(Source.of(file));
    }

    /**
     * Opens a file to be read with a game's own properties.
     *
     * @throws SchemaException naming what differs, if it was recorded with other layouts
     */
    public static Recording open(Path file, Schema game) throws IOException {
        Recording recording = open(file);
        try {
            return recording.withSchema(game);
        } catch (SchemaException e) {
            recording.close();
            throw e;
        }
    }

    /** Opens a recording that is in memory. The array must not change while it is in use. */
    public static Recording open(byte[] bytes) throws IOException {
        return open(Source.of(bytes));
    }

    private static Recording open(Source source) throws IOException {
        try {
            Index index = new Index(source);
            Schema schema = Objects.requireNonNullElseGet(index.schema, Schema::of);
            return new Recording(source, index, schema, ReplicaConfig.defaults());
        } catch (IOException | RuntimeException e) {
            source.close();
            throw e;
        }
    }

    /**
     * The same open file, to be read with a game's own properties.
     *
     * @throws SchemaException naming what differs, if it was recorded with other layouts
     */
    public Recording withSchema(Schema game) {
        if (index.schema != null) {
            index.schema.requireSame(game);
        }
        return new Recording(source, index, game, replicaConfig);
    }

    /** The same open file, with another limit than a replica's default on the off-heap memory of each playback. */
    public Recording withMaxOffHeapBytes(long bytes) {
        return new Recording(source, index, schema, replicaConfig.withMaxOffHeapBytes(bytes));
    }

    /** The file's own layouts are empty if it ends before they do. */
    public Schema schema() {
        return schema;
    }

    public int formatVersion() {
        return Format.VERSION;
    }

    /** The rate that the recorder was told, or 0. */
    public double ticksPerSecond() {
        return index.ticksPerSecond;
    }

    /** The first recorded server tick, or -1 if there is none. */
    public long firstTick() {
        return index.firstTick;
    }

    /** The last whole tick, or -1 if there is none. */
    public long lastTick() {
        return index.lastTick;
    }

    /** The number of ticks that a playback steps through. */
    public long recordedTicks() {
        return index.frames;
    }

    /** The ticks between the first and the last that were merged into a later one. */
    public long skippedTicks() {
        return index.frames == 0 ? 0 : index.lastTick - index.firstTick + 1 - index.frames;
    }

    /** The recorded ticks that are not {@link Playback#isExact() exact}. */
    public long inexactTicks() {
        return index.laggingFrames;
    }

    /** The ticks that a seek can reach without playing on from an earlier one. */
    public long[] keyframeTicks() {
        return index.keyframeTicks.stream().mapToLong(Long::longValue).toArray();
    }

    public Ending ending() {
        return index.ending;
    }

    /** The bytes of data after the last whole tick or the end mark, which are ignored. */
    public long unreadBytes() {
        return index.unreadBytes;
    }

    /** A playback before the first tick, with an empty replica. */
    public Playback play() throws IOException {
        return new Playback(source, index.start, index.end, schema, replicaConfig);
    }

    /**
     * A playback at the last recorded tick that is not after the given one, or before the first if there is none. It
     * starts from the nearest keyframe. A replica never goes back in time, so each seek makes a new one.
     */
    public Playback seek(long tick) throws IOException {
        Playback playback = new Playback(source, index.keyframeFor(tick), index.end, schema, replicaConfig);
        try {
            playback.advanceTo(tick);
            return playback;
        } catch (IOException | RuntimeException e) {
            playback.close();
            throw e;
        }
    }

    /** Closes the file. Close the playbacks too, to free their replicas. */
    @Override
    public void close() throws IOException {
        source.close();
    }
}
