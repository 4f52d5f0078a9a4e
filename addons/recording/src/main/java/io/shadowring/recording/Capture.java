package io.shadowring.recording;

import io.shadowring.PacketSink;
import io.shadowring.Receipt;
import io.shadowring.layout.Payload;
import io.shadowring.replica.Replica;
import io.shadowring.replica.ReplicaConfig;
import io.shadowring.replica.ReplicaListener;
import io.shadowring.server.CloseReason;
import io.shadowring.server.Connection;
import io.shadowring.server.Sender;
import io.shadowring.server.World;
import java.io.IOException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import org.agrona.DirectBuffer;
import org.agrona.concurrent.UnsafeBuffer;

/**
 * Serves a recorder's connection on a thread of its own, and turns each pass into a frame. A replica on that thread
 * acknowledges every packet at once, so the file holds a stream with no loss and no repair.
 */
final class Capture implements Runnable {
    /** The game thread never signals, so that recording adds no call to it. */
    private static final long POLL_NANOS = TimeUnit.MICROSECONDS.toNanos(500);

    private final World world;
    private final Connection connection;
    private final Sender sender;
    private final RecorderConfig config;
    private final Spool spool;
    private final Health health;
    private final FrameBuilder frames = new FrameBuilder();
    private final Replica replica;
    private final PacketSink toFile = this::take;
    private final PacketSink toServer;
    private long lastTick = -1;
    private long keyframeTick;
    private boolean keyframeDue = true;
    private boolean changedSinceKeyframe;
    private boolean tookState;

    Capture(World world, Connection connection, RecorderConfig config, Spool spool, Health health) {
        this.world = world;
        this.connection = connection;
        this.config = config;
        this.spool = spool;
        this.health = health;
        sender = world.newSender();
        toServer = connection::receive;
        ReplicaListener events = new ReplicaListener() {
            @Override
            public void onEvent(long actor, Payload event, long tick) {
                frames.addEvent(world.schema(), actor, event, tick);
            }
        };
        replica = new Replica(
                world.schema(),
                events,
                ReplicaConfig.defaults()
                        .withPacketSize(ReplicaConfig.MAX_PACKET_SIZE)
                        .withMaxOffHeapBytes(Long.MAX_VALUE));
    }

    @Override
    public void run() {
        replica.adoptThread();
        spool.start();
        try (connection;
                sender;
                replica) {
            record();
        } catch (IOException | RuntimeException | Error e) {
            health.fail(e);
        }
        try {
            spool.finish();
        } catch (InterruptedException e) {
            health.fail(e);
        }
        health.finished = true;
    }

    private void record() throws IOException {
        spool.write(new UnsafeBuffer(Format.preamble()), Format.PREAMBLE_BYTES);
        write(frames.head(world.schema(), config.ticksPerSecond()));
        connection.resendAll();
        boolean last = false;
        while (!last && !connection.isClosed() && !spool.isBroken()) {
            last = health.stopRequested;
            long tick = world.tick();
            if (tick <= lastTick || !capture(tick)) {
                LockSupport.parkNanos(POLL_NANOS);
            }
        }
        boolean overflowed = connection.closeReason() == CloseReason.EVENT_OVERFLOW;
        write(frames.end(overflowed ? Format.ABANDONED : Format.FINISHED));
        if (overflowed) {
            throw new IOException("the recorder fell so far behind that its reliable events overflowed");
        }
    }

    /** Runs a pass at or after a tick, and returns whether that gave a frame. */
    private boolean capture(long committed) throws IOException {
        frames.beginTick();
        tookState = false;
        sender.send(connection, toFile);
        replica.send(toServer);
        if (replica.tick() < 0 || (connection.isClosed() && !tookState)) {
            return false;
        }
        long tick = Math.max(committed, replica.tick());
        boolean keyframe = keyframeDue && tookState;
        boolean caughtUp = connection.isCaughtUp();
        int flags = (keyframe ? Format.KEYFRAME : 0)
                | (caughtUp ? Format.CAUGHT_UP : 0)
                | (caughtUp && connection.waitingActors() == 0 ? 0 : Format.LAGGING);
        write(frames.tick(tick, flags));
        spool.endTick(tick);
        health.skippedTicks.addAndGet(lastTick < 0 ? 0 : tick - lastTick - 1);
        lastTick = tick;
        planKeyframe(keyframe, caughtUp);
        health.capturedTick = tick;
        return true;
    }

    private void planKeyframe(boolean wasKeyframe, boolean caughtUp) {
        if (wasKeyframe) {
            keyframeDue = false;
            keyframeTick = lastTick;
        }
        // The packet that announces the end of a keyframe is no change.
        changedSinceKeyframe = lastTick > keyframeTick + 1 && (changedSinceKeyframe || tookState);
        if (!keyframeDue && caughtUp && changedSinceKeyframe && lastTick + 1 - keyframeTick >= config.keyframeTicks()) {
            keyframeDue = true;
            connection.resendAll();
        }
    }

    private void take(DirectBuffer packet, int offset, int length) {
        if (!Replica.isEventPacket(packet, offset, length)) {
            frames.addPacket(packet, offset, length);
            tookState = true;
        }
        Receipt receipt = replica.receive(packet, offset, length);
        if (receipt != Receipt.ACCEPTED) {
            throw new IllegalStateException("the recorder's replica refused a packet: receipt=" + receipt);
        }
    }

    private void write(DirectBuffer frame) {
        spool.write(frame, frames.size());
    }
}
