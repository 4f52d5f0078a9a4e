package io.shadowring.server;

import io.shadowring.Counter;
import io.shadowring.PacketSink;
import io.shadowring.Receipt;
import io.shadowring.event.EventChannel;
import io.shadowring.interest.RelationLog;
import io.shadowring.interest.View;
import io.shadowring.interest.Viewer;
import io.shadowring.layout.EventType.Direction;
import io.shadowring.offheap.Bitset;
import io.shadowring.offheap.Lease;
import io.shadowring.offheap.Memory;
import io.shadowring.offheap.Pool;
import io.shadowring.send.Peer;
import io.shadowring.wire.Counters;
import io.shadowring.wire.PacketIn;
import java.util.concurrent.atomic.AtomicReference;
import org.agrona.BitUtil;
import org.agrona.DirectBuffer;
import org.agrona.concurrent.MessageHandler;
import org.agrona.concurrent.UnsafeBuffer;
import org.agrona.concurrent.ringbuffer.ManyToOneRingBuffer;
import org.agrona.concurrent.ringbuffer.RingBufferDescriptor;
import org.jspecify.annotations.Nullable;

/**
 * One client's place in a world. Any thread may call any method, and none waits. It goes with one new
 * {@link io.shadowring.replica.Replica}; to reconnect, make another of each, and keep the old pair's packets from them.
 *
 * <p>A connection can close at any moment from another thread, so calls on a closed one return a result that says so
 * instead of throwing. The gauges may lag when read from a thread that is not serving it.
 */
public final class Connection implements AutoCloseable {
    /** Agrona's ring takes messages of up to an eighth of its size. */
    private static final int QUEUED_PACKETS = 8;

    // No other literal here or in Sender: HotSpot allocates a class's literals on the calling thread when it first
    // optimises one of its methods, and for these two that comes late enough to show as garbage.
    private static final String NAME = "connection ";

    final Roster roster;
    final Viewer viewer;
    final Peer peer;
    /** Besides its callers, the game thread holds it until a commit has removed the connection. */
    final Lease lease;

    /** Game thread: the tick in which events were last taken from it, and how many. */
    long eventTick;

    int eventsTaken;

    private final long id;
    private final Pool pool = new Pool();
    private final Counters counters = new Counters();

    private final AtomicReference<CloseReason> closeReason = new AtomicReference<>();
    private final PacketIn packetIn = new PacketIn(pool);
    /** Packets that arrived while another call was inside. */
    private final ManyToOneRingBuffer queued;

    private final MessageHandler applyQueued = (type, buffer, offset, length) -> apply(buffer, offset, length);
    private volatile boolean anyQueued;
    private volatile @Nullable Object attachment;

    /** The caller has retained the world for it. */
    Connection(Roster roster, long id) {
        this.roster = roster;
        this.id = id;
        WorldConfig config = roster.config;
        EventChannel events = roster.store.schema.events().isEmpty()
                ? null
                : new EventChannel(
                        roster.codec.fork(pool),
                        pool,
                        Direction.TO_CLIENT,
                        config.eventQueueSize(),
                        config.packetSize());
        View view = new View(roster.store.pool, roster.store.slots.capacity());
        viewer = new Viewer(
                view,
                new RelationLog(pool, new Bitset(roster.store.pool, roster.store.slots.capacity())),
                events,
                counters,
                () -> close(CloseReason.EVENT_OVERFLOW));
        peer = new Peer(roster.store, viewer, pool, roster.settings);
        int queueBytes = BitUtil.findNextPositivePowerOfTwo(QUEUED_PACKETS * Math.max(2048, config.packetSize()))
                + RingBufferDescriptor.TRAILER_LENGTH;
        queued = new ManyToOneRingBuffer(new UnsafeBuffer(pool.allocateZeroed(queueBytes), queueBytes));
        lease = new Lease(() -> {
            pool.close();
            roster.lease.release();
        });
        lease.retain();
    }

    /** A number that no other connection of its world has had. */
    public long id() {
        return id;
    }

    /** As {@link Sender#send}, with the world's own sender, for a server that sends from one thread. */
    public SendResult send(PacketSink sink) {
        return roster.defaultSender().send(this, sink);
    }

    /** Takes a packet from the client. A bad one is counted and dropped whole. */
    public Receipt receive(DirectBuffer buffer, int offset, int length) {
        Memory.requireRange(buffer, offset, length);
        if (!lease.enter()) {
            return queue(buffer, offset, length);
        }
        try {
            return apply(buffer, offset, length);
        } finally {
            lease.leave();
        }
    }

    /** The most bytes that it is sent in a tick. */
    public int bytesPerTick() {
        return peer.bytesPerTick();
    }

    /** Sets its budget: at least one packet, or {@link WorldConfig#UNLIMITED}. */
    public void setBytesPerTick(int bytes) {
        peer.bytesPerTick(roster.config.checkedBudget(bytes));
    }

    /** Sends to it at most once in this many ticks; 1 unless set. */
    public void setSendInterval(int ticks) {
        peer.sendInterval(WorldConfig.checkedInterval(ticks));
    }

    /**
     * Has the next send start every visible actor over with a whole record, as far as the budget allows, so that a new
     * replica could begin at that point of the stream: a keyframe. It is not {@link #isCaughtUp() caught up} again until they
     * are acknowledged. A replica that holds the actors already notices nothing.
     */
    public void resendAll() {
        peer.resendAll();
    }

    public long counter(Counter counter) {
        return counters.get(counter);
    }

    /** The smoothed round trip, where 1 is an ack before the next tick; 0 before the first ack. */
    public float roundTripTicks() {
        return peer.roundTripTicks();
    }

    /** Its backlog: the actors that are due and waiting for the budget. */
    public int waitingActors() {
        return peer.waitingActors();
    }

    /** Whether the client has acknowledged all that it could see when it joined. */
    public boolean isCaughtUp() {
        return peer.isCaughtUp();
    }

    /** Whether the client has acknowledged everything up to the last commit, so that its replica is exact. */
    public boolean isSettled() {
        return peer.isSettled();
    }

    /** Whether it has left packets unanswered for the configured time. It stays open, and recovers if acks resume. */
    public boolean isTimedOut() {
        return peer.silentTicks() >= roster.config.timeoutTicks();
    }

    public long offHeapBytes() {
        return pool.mappedBytes();
    }

    /** Whatever the game last attached, such as its player. */
    public @Nullable Object attachment() {
        return attachment;
    }

    public void attach(@Nullable Object value) {
        attachment = value;
    }

    public boolean isClosed() {
        return closeReason.get() != null;
    }

    /** Why it is closed, or null while it is open. */
    public @Nullable CloseReason closeReason() {
        return closeReason.get();
    }

    /** Disconnects. The next commit leaves its actors with no owner and frees its memory. */
    @Override
    public void close() {
        close(CloseReason.REQUESTED);
    }

    @Override
    public String toString() {
        return NAME.concat(Long.toString(id));
    }

    void close(CloseReason reason) {
        if (closeReason.compareAndSet(null, reason)) {
            viewer.close();
            lease.close();
            roster.noteDeparture();
        }
    }

    SendResult sendWith(Sender sender, PacketSink sink) {
        if (!lease.enter()) {
            return lease.isClosed() ? SendResult.CLOSED : SendResult.BUSY;
        }
        try {
            drainQueued();
            int packets = sender.run(this, sink);
            drainQueued();
            return packets > 0 ? SendResult.SENT : SendResult.NOTHING_DUE;
        } finally {
            lease.leave();
        }
    }

    private Receipt queue(DirectBuffer buffer, int offset, int length) {
        if (!lease.retain()) {
            return Receipt.CLOSED;
        }
        try {
            if (length > queued.maxMsgLength() || !queued.write(1, buffer, offset, length)) {
                return counters.turnedAway(length);
            }
            anyQueued = true;
            return Receipt.QUEUED;
        } finally {
            lease.release();
        }
    }

    private void drainQueued() {
        if (anyQueued) {
            anyQueued = false;
            // One read stops at the end of the ring.
            queued.read(applyQueued);
            queued.read(applyQueued);
        }
    }

    private Receipt apply(DirectBuffer buffer, int offset, int length) {
        return counters.received(length, peer.receive(packetIn.open(buffer, offset, length)));
    }
}
