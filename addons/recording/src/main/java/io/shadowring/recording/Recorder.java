package io.shadowring.recording;

import io.shadowring.server.Connection;
import io.shadowring.server.World;
import io.shadowring.server.WorldConfig;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;

/**
 * Records a world to a file, on two threads of its own. Any thread may call any method; only {@link #start},
 * {@link #awaitTick} and {@link #close} can wait.
 *
 * <p><b>It records what its {@link #connection()} sees</b>, which to begin with is what a spectator would: the actors
 * that are always relevant, without their owner-only and group properties. Widen that as for any client, with {@link
 * World#joinGroup}, {@link World#setVisibility} and {@link World#setViewpoint}.
 *
 * <p>The game thread only commits, and is never held up. If the recorder falls behind, the ticks that it missed are merged
 * into the next one that it records.
 */
public final class Recorder implements AutoCloseable {
    private static final long AWAIT_POLL_NANOS = TimeUnit.MICROSECONDS.toNanos(50);

    /** What a recorder is doing. */
    public enum State {
        RECORDING,
        /** The buffer is full, and ticks are merged until the disk has taken some of it. */
        DISK_SLOW,
        /** It has stopped by itself; see {@link Recorder#failure()}. The file opens up to its last whole tick. */
        FAILED,
        /** The file is complete and closed. */
        FINISHED
    }

    private final Connection connection;
    private final Health health;
    private final Thread thread;

    Recorder(World world, Disk disk, String name, RecorderConfig config) {
        health = new Health(name);
        Spool spool = new Spool(disk, health, config.bufferBytes());
        connection = world.connect(world.schema());
        connection.setBytesPerTick(WorldConfig.UNLIMITED);
        thread = new Thread(new Capture(world, connection, config, spool, health), "shadowring-recorder");
        thread.setDaemon(true);
        thread.start();
    }

    /** Starts one with the default settings. */
    public static Recorder start(World world, Path file) throws IOException {
        return start(world, file, RecorderConfig.defaults());
    }

    /**
     * Creates a file and records to it from the next commit on. This touches the disk and allocates, so in the middle of
     * a match call it from another thread than the game's.
     *
     * @throws java.nio.file.FileAlreadyExistsException if there is such a file, which is left as it is
     * @throws IllegalStateException if the JVM lacks a flag, or the world has no room for a connection
     */
    public static Recorder start(World world, Path file, RecorderConfig config) throws IOException {
        MappedDisk disk = MappedDisk.create(file);
        try {
            return new Recorder(world, disk, file.toString(), config);
        } catch (RuntimeException e) {
            disk.discard();
            throw e;
        }
    }

    /** The connection whose view is recorded. Give it groups, visibility and events, but never send to it yourself. */
    public Connection connection() {
        return connection;
    }

    /** Cheap enough to ask in every tick. */
    public State state() {
        // Read first, since a failure is set before the recorder finishes.
        boolean finished = health.finished;
        if (health.failure() != null) {
            return State.FAILED;
        }
        return finished ? State.FINISHED : health.isDiskSlow() ? State.DISK_SLOW : State.RECORDING;
    }

    /** Why it has failed, or null. */
    public @Nullable IOException failure() {
        return health.failure();
    }

    /** The last tick that would survive the death of this process, or -1. */
    public long writtenTick() {
        return health.writtenTick;
    }

    /** The ticks that were merged into a later one because the recorder was behind. */
    public long skippedTicks() {
        return health.skippedTicks.get();
    }

    /**
     * Waits until it has taken a tick from the world. A simulation that runs faster than real time calls this after each
     * commit, so that no tick is merged; a live server does not.
     *
     * @return false if the time ran out or the recorder has stopped
     */
    public boolean awaitTick(long tick, Duration timeout) throws InterruptedException {
        long start = System.nanoTime();
        long nanos = TimeUnit.NANOSECONDS.convert(timeout);
        while (health.capturedTick < tick && !health.finished && System.nanoTime() - start < nanos) {
            LockSupport.unpark(thread);
            LockSupport.parkNanos(AWAIT_POLL_NANOS);
            if (Thread.interrupted()) {
                throw new InterruptedException();
            }
        }
        return health.capturedTick >= tick;
    }

    /** Asks it to take the last commit and finish the file, and returns at once. */
    public void stop() {
        health.stopRequested = true;
    }

    /**
     * Stops, and waits until the file is complete. Close it before the world, or the last tick may be missing.
     *
     * @throws IOException if the recording has failed at any point
     */
    @Override
    public void close() throws IOException {
        stop();
        try {
            thread.join();
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new InterruptedIOException("interrupted while the recording was being finished");
        }
        IOException failure = failure();
        if (failure != null) {
            throw new IOException(failure.getMessage(), failure);
        }
    }
}
