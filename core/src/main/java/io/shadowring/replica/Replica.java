package io.shadowring.replica;

import io.shadowring.Counter;
import io.shadowring.EventResult;
import io.shadowring.PacketSink;
import io.shadowring.Receipt;
import io.shadowring.event.EventChannel;
import io.shadowring.event.EventCodec;
import io.shadowring.event.Payloads;
import io.shadowring.layout.ActorReader;
import io.shadowring.layout.Cmd;
import io.shadowring.layout.EventType;
import io.shadowring.layout.EventType.Direction;
import io.shadowring.layout.Payload;
import io.shadowring.layout.RepLayout;
import io.shadowring.layout.Schema;
import io.shadowring.offheap.BitWriter;
import io.shadowring.offheap.Pool;
import io.shadowring.wire.Counters;
import io.shadowring.wire.Misuse;
import io.shadowring.wire.OwnerThread;
import io.shadowring.wire.PacketIn;
import io.shadowring.wire.PacketOut;
import io.shadowring.wire.Packets;
import java.util.Objects;
import org.agrona.DirectBuffer;

/**
 * A client's copy of the part of a world that its connection may see. One thread owns it, which is checked when
 * assertions are on.
 *
 * <p>Feed it each packet from the server with {@link #receive}, and call {@link #send} about once per server tick. Read it
 * with the properties that the server writes with, as in {@code health.get(replica, actor)}. Its memory is off the heap
 * and follows the actors it holds.
 */
@SuppressWarnings("InvalidBlockTag") // Javadoc allows @hidden on any member.
public final class Replica extends ActorReader implements AutoCloseable {
    /** Calls of {@link #send} after which a reliable event is sent again. */
    private static final int RESEND_AFTER = 4;

    private final OwnerThread thread = new OwnerThread("replica");
    private final Counters counters = new Counters();
    private final Schema schema;
    private final int packetSize;
    private final Pool pool;
    private final EventChannel events;
    private final Payloads payloads;
    private final Receiver receiver;
    private final Actors actors;
    private final PacketIn in;
    private final PacketOut out;
    private long sends;
    private boolean receiving;
    private boolean sending;
    private boolean closed;

    /** A replica with no listener and the default settings. */
    public Replica(Schema schema) {
        this(schema, ReplicaListener.NONE);
    }

    /** A replica with the default settings. */
    public Replica(Schema schema, ReplicaListener listener) {
        this(schema, listener, ReplicaConfig.defaults());
    }

    /** An empty replica, for one new connection. Close it to free its memory. */
    public Replica(Schema schema, ReplicaListener listener, ReplicaConfig config) {
        EventCodec.requireFit(schema, Direction.TO_SERVER, config.packetSize());
        this.schema = schema;
        packetSize = config.packetSize();
        pool = new Pool();
        EventCodec codec = new EventCodec(schema, pool);
        events = new EventChannel(codec.fork(pool), pool, Direction.TO_SERVER, config.eventQueueSize(), packetSize);
        payloads = new Payloads(codec, pool, this, Direction.TO_SERVER);
        receiver = new Receiver(schema, pool, config.maxOffHeapBytes(), events, payloads, counters);
        receiver.callbacks.listener(listener);
        actors = receiver.actors;
        in = new PacketIn(pool);
        out = new PacketOut(pool);
    }

    /** Whether a packet from a server is one of events, which have packets of their own, and not one of state. */
    public static boolean isEventPacket(DirectBuffer buffer, int offset, int length) {
        return length > 0 && buffer.getByte(offset) == Packets.EVENTS;
    }

    public Schema schema() {
        return schema;
    }

    /** Replaces the listener, for one that needs the replica in order to be made. */
    public void setListener(ReplicaListener listener) {
        receiver.callbacks.listener(Objects.requireNonNull(listener));
    }

    /** Makes the calling thread its owner. The last one must have stopped, and handed over safely. */
    public void adoptThread() {
        thread.adopt();
    }

    /** Applies a packet from the server and fires its callbacks. A bad one is counted and dropped whole. */
    public Receipt receive(DirectBuffer buffer, int offset, int length) {
        check();
        if (receiving) {
            throw new IllegalStateException("a callback cannot feed the replica a packet");
        }
        receiving = true;
        try {
            Receipt receipt = counters.received(length, receiver.receive(in.open(buffer, offset, length)));
            receiver.callbacks.throwHeld();
            return receipt;
        } finally {
            receiving = false;
            freeIfClosed();
        }
    }

    /** Gives a sink the acks and events that are due, and returns the number of packets. */
    public int send(PacketSink sink) {
        check();
        if (sending) {
            throw new IllegalStateException("a sink cannot make the replica send");
        }
        sending = true;
        try {
            out.begin(sink);
            receiver.acknowledge(out, packetSize);
            if (events.prepare(0, ++sends, RESEND_AFTER, actor -> {}) > 0) {
                events.send(out, 0, sends, RESEND_AFTER, Long.MAX_VALUE);
            }
            return out.end(counters);
        } finally {
            sending = false;
            freeIfClosed();
        }
    }

    @Override
    public boolean exists(long actor) {
        check();
        return actors.find(actor) != 0;
    }

    /** The layout of an actor that is here. */
    public RepLayout layoutOf(long actor) {
        return actors.format(rowOf(actor)).layout;
    }

    /** The server tick of the last record applied to an actor. All its values are as the server committed them then. */
    public long tickOf(long actor) {
        return Actors.tick(rowOf(actor));
    }

    public int actorCount() {
        check();
        return actors.count();
    }

    /** An actor by index, in no particular order. A packet may change the indices. */
    public long actorAt(int index) {
        return Actors.handle(actors.rowAt(Objects.checkIndex(index, actorCount())));
    }

    /** The next actor in the order of {@link #actorAt}, or {@link #NO_ACTOR}, which is also where a walk starts. */
    public long nextActor(long after) {
        int index = after == NO_ACTOR ? 0 : Actors.index(rowOf(after)) + 1;
        return index < actorCount() ? actorAt(index) : NO_ACTOR;
    }

    /** As {@link #nextActor(long)}, passing over the actors of other layouts. */
    public long nextActor(RepLayout layout, long after) {
        long actor = nextActor(after);
        while (actor != NO_ACTOR && !layoutOf(actor).equals(layout)) {
            actor = nextActor(actor);
        }
        return actor;
    }

    /** The newest server tick of any packet applied, or -1. */
    public long tick() {
        return receiver.newestTick();
    }

    /** Whether it has had all that it could see when it joined. */
    public boolean isCaughtUp() {
        return receiver.isCaughtUp();
    }

    /** The replica's one payload of a type, reset to its defaults. Fill it and pass it to {@link #sendEvent}. */
    public Payload startEvent(EventType type) {
        check();
        return payloads.start(type);
    }

    /**
     * The payload in which events of a type arrive, reset to its defaults, for a tool that fills it and calls a listener
     * itself, as playback does. It holds until the next event arrives or is started this way.
     */
    public Payload startIncomingEvent(EventType type) {
        check();
        return payloads.startIncoming(type);
    }

    /**
     * Queues an event for the next {@link #send}.
     *
     * @param actor an actor that this client owns, or {@link #NO_ACTOR}; the server drops an event for any other
     */
    public EventResult sendEvent(long actor, Payload event) {
        check();
        BitWriter encoded = payloads.encode(event);
        boolean queued = events.outbox(event.type()).offer(0, actor, encoded.at(0), (int) encoded.bytes());
        return queued ? EventResult.QUEUED : EventResult.QUEUE_FULL;
    }

    /** Whether the server has taken every reliable event, and no other is waiting to be sent. */
    public boolean areEventsSettled() {
        return events.isIdle();
    }

    /** Any thread may ask. */
    public long counter(Counter counter) {
        return counters.get(counter);
    }

    /** Any thread may ask. */
    public long offHeapBytes() {
        return pool.mappedBytes();
    }

    /**
     * Frees its memory, with no despawn callbacks. Call it on its own thread, or after that has stopped. From a callback,
     * it also cancels the packet's other callbacks. Closing again does nothing.
     */
    @Override
    public void close() {
        closed = true;
        payloads.close();
        receiver.callbacks.listener(ReplicaListener.NONE);
        freeIfClosed();
    }

    /**
     * For the engine.
     *
     * @hidden
     */
    @Override
    protected long locate(Cmd cmd, long actor, long item) {
        long row = rowOf(actor);
        Misuse.requireLayout(cmd, actors.format(row).layout);
        return Misuse.rowOf(cmd, row, item) + cmd.offset();
    }

    private long rowOf(long actor) {
        check();
        long row = actors.find(actor);
        if (row == 0) {
            throw Misuse.noActor(actor, "replica");
        }
        return row;
    }

    private void check() {
        assert thread.isCurrent();
        if (closed) {
            throw Misuse.closed("replica");
        }
    }

    private void freeIfClosed() {
        if (closed && !receiving && !sending) {
            pool.close();
        }
    }
}
