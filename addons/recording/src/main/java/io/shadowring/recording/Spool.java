package io.shadowring.recording;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import org.agrona.BufferUtil;
import org.agrona.DirectBuffer;
import org.agrona.LangUtil;
import org.agrona.concurrent.MessageHandler;
import org.agrona.concurrent.UnsafeBuffer;
import org.agrona.concurrent.ringbuffer.OneToOneRingBuffer;
import org.agrona.concurrent.ringbuffer.RingBufferDescriptor;

/** Carries bytes from the capture thread to a disk, on a thread of its own, so that a pause of the disk costs no tick. */
final class Spool {
    private static final int BYTES = 1;
    /** Follows the last bytes of a tick. */
    private static final int TICK = 2;

    private static final int LARGEST_PIECE = 1 << 16;
    private static final int PIECES_AT_ONCE = 16;
    private static final long SYNC_NANOS = TimeUnit.SECONDS.toNanos(1);
    private static final long RETRY_NANOS = TimeUnit.MILLISECONDS.toNanos(1);

    private final Disk disk;
    private final Health health;
    private final ByteBuffer memory;
    private final OneToOneRingBuffer ring;
    private final byte[] piece;
    private final UnsafeBuffer mark = new UnsafeBuffer(new byte[Long.BYTES]);
    private final Thread writer = new Thread(this::drain, "shadowring-recorder-disk");
    private volatile boolean ended;
    private volatile boolean broken;

    Spool(Disk disk, Health health, int capacity) {
        this.disk = disk;
        this.health = health;
        memory = ByteBuffer.allocateDirect(capacity + RingBufferDescriptor.TRAILER_LENGTH);
        ring = new OneToOneRingBuffer(new UnsafeBuffer(memory));
        piece = new byte[Math.min(LARGEST_PIECE, ring.maxMsgLength())];
        writer.setDaemon(true);
    }

    void start() {
        writer.start();
    }

    /** Whether the disk has failed, after which all bytes are dropped. */
    boolean isBroken() {
        return broken;
    }

    /** Queues bytes, waiting for as long as there is no room. */
    void write(DirectBuffer bytes, int length) {
        for (int offset = 0; offset < length; offset += piece.length) {
            put(BYTES, bytes, offset, Math.min(piece.length, length - offset));
        }
    }

    void endTick(long tick) {
        mark.putLong(0, tick);
        put(TICK, mark, 0, Long.BYTES);
        LockSupport.unpark(writer);
    }

    /** Waits until all that was queued is on the disk and the file is closed. */
    void finish() throws InterruptedException {
        ended = true;
        LockSupport.unpark(writer);
        writer.join();
        BufferUtil.free(memory);
    }

    private void put(int type, DirectBuffer bytes, int offset, int length) {
        if (ring.write(type, bytes, offset, length)) {
            return;
        }
        LockSupport.unpark(writer);
        while (!broken && !ring.write(type, bytes, offset, length)) {
            health.diskSlow(true);
            LockSupport.parkNanos(RETRY_NANOS);
        }
        health.diskSlow(false);
    }

    private void drain() {
        MessageHandler handler = this::take;
        try (disk) {
            long synced = System.nanoTime();
            while (!ended || ring.size() > 0) {
                if (ring.read(handler, PIECES_AT_ONCE) == 0 && ring.size() == 0) {
                    LockSupport.parkNanos(SYNC_NANOS / 10);
                }
                if (System.nanoTime() - synced >= SYNC_NANOS) {
                    disk.sync();
                    synced = System.nanoTime();
                }
            }
        } catch (IOException | RuntimeException | Error e) {
            // The JVM turns a fault under a mapping into an InternalError.
            health.fail(e);
            broken = true;
        }
    }

    private void take(int type, DirectBuffer buffer, int offset, int length) {
        if (type == TICK) {
            health.writtenTick = buffer.getLong(offset);
            return;
        }
        buffer.getBytes(offset, piece, 0, length);
        try {
            disk.append(piece, 0, length);
        } catch (IOException e) {
            LangUtil.rethrowUnchecked(e);
        }
    }
}
