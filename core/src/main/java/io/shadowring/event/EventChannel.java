package io.shadowring.event;

import io.shadowring.Receipt;
import io.shadowring.layout.ActorReader;
import io.shadowring.layout.EventType;
import io.shadowring.layout.EventType.Delivery;
import io.shadowring.layout.EventType.Direction;
import io.shadowring.offheap.BitReader;
import io.shadowring.offheap.BitWriter;
import io.shadowring.offheap.Pool;
import io.shadowring.wire.Handles;
import io.shadowring.wire.PacketOut;
import io.shadowring.wire.Packets;
import java.util.function.LongConsumer;

/**
 * One end of a connection's events. Game code fills the two outboxes and empties the two inboxes; the thread that serves
 * the connection calls everything else.
 *
 * <p>Each packet starts with a status: how many reliable events the game has taken, and which later ones have arrived.
 * A reliable event is sent again until it has arrived, and keeps its place in the outbox until the game has taken it.
 */
public final class EventChannel {
    /** Reliable events on their way at once, and the size of each inbox. */
    private static final int WINDOW = 256;
    /** The most that an event takes in a packet besides its bytes. */
    private static final int EVENT_OVERHEAD = 40;
    /** The most that a header and a status take. */
    private static final int STATUS_BYTES = Packets.MAX_HEADER_BYTES + 12 + WINDOW / 8;

    public final EventRing reliableOut;
    public final EventRing unreliableOut;
    public final EventRing reliableIn;
    public final EventRing unreliableIn;

    private final EventCodec codec;
    private final Direction incoming;
    private final int mostIncomingBytes;
    private final long arriving;
    private final int packetSize;
    /** One past the highest reliable position sent. */
    private long sentEnd;

    private long reportedTaken;
    private boolean statusDue;
    private long newestUnreliable = -1;
    /** A bit for each of the 64 unreliable positions up to the newest, set if it has arrived. */
    private long recentUnreliable;

    public EventChannel(EventCodec codec, Pool pool, Direction outgoing, int outboxCapacity, int packetSize) {
        this.codec = codec;
        this.packetSize = packetSize;
        incoming = outgoing == Direction.TO_CLIENT ? Direction.TO_SERVER : Direction.TO_CLIENT;
        mostIncomingBytes = codec.mostBytes(incoming);
        arriving = pool.allocate(mostIncomingBytes + (long) BitReader.PADDING);
        reliableOut = new EventRing(pool, outboxCapacity, codec.mostBytes(outgoing));
        unreliableOut = new EventRing(pool, outboxCapacity, codec.mostBytes(outgoing));
        reliableIn = new EventRing(pool, WINDOW, mostIncomingBytes);
        unreliableIn = new EventRing(pool, WINDOW, mostIncomingBytes);
    }

    public EventRing outbox(EventType type) {
        return type.delivery() == Delivery.RELIABLE ? reliableOut : unreliableOut;
    }

    /** Whether the other side has yet to take some reliable event. */
    public boolean isAwaiting() {
        return reliableOut.head() < reliableOut.tail();
    }

    public boolean isIdle() {
        return !isAwaiting() && unreliableOut.head() == unreliableOut.tail() && !isStatusDue();
    }

    /**
     * The most that {@link #send} would take now. Names the actor of each reliable event that it would send for the
     * first time.
     */
    public long prepare(long tick, long now, int resendAfter, LongConsumer firstSent) {
        long bytes = 0;
        for (long position = reliableOut.head(), end = windowEnd(); position < end; position++) {
            long event = reliableOut.at(position);
            if (isDue(position, tick, now, resendAfter)) {
                bytes += EVENT_OVERHEAD + EventRing.length(event);
                if (EventRing.lastSent(event) < 0
                        && !EventRing.isCancelled(event)
                        && EventRing.actor(event) != ActorReader.NO_ACTOR) {
                    firstSent.accept(EventRing.actor(event));
                }
            }
        }
        for (long position = unreliableOut.head(), end = unreliableOut.tail(); position < end; position++) {
            bytes += EVENT_OVERHEAD + EventRing.length(unreliableOut.at(position));
        }
        return bytes == 0 && !isStatusDue() ? 0 : bytes + STATUS_BYTES;
    }

    /** Emits the events committed by {@code tick} that are due, as far as they keep {@code out} within a budget.
     * Returns false if the budget had no room for the first of them. */
    public boolean send(PacketOut out, long tick, long now, int resendAfter, long budget) {
        long position = reliableOut.head();
        long end = windowEnd();
        boolean any = false;
        boolean refused = true;
        while (budget - out.bytes() >= STATUS_BYTES) {
            long limit = Math.min(packetSize, budget - out.bytes());
            boolean status = isStatusDue();
            BitWriter body = out.newBody();
            writeStatus(body);
            long empty = body.position();
            for (; position < end; position++) {
                if (isDue(position, tick, now, resendAfter)) {
                    if (!write(body, reliableOut, position, tick, limit)) {
                        break;
                    }
                    EventRing.setLastSent(reliableOut.at(position), now);
                    sentEnd = Math.max(sentEnd, position + 1);
                }
            }
            for (long event = unreliableOut.peek();
                    event != 0 && EventRing.tick(event) <= tick;
                    event = unreliableOut.peek()) {
                if (!EventRing.isCancelled(event) && !write(body, unreliableOut, unreliableOut.head(), tick, limit)) {
                    break;
                }
                unreliableOut.advance();
            }
            any |= body.position() != empty;
            long waiting = unreliableOut.peek();
            refused = position < end || (waiting != 0 && EventRing.tick(waiting) <= tick);
            if (body.position() == empty && !status) {
                break;
            }
            body.putBit(false);
            out.emitBody(Packets.EVENTS, tick, 0);
        }
        return any || !refused;
    }

    /** Checks a packet's body whole, and then applies it. */
    public Receipt receive(BitReader in, long tick) {
        long start = in.position();
        read(in, tick, false);
        if (!in.finished()) {
            return Receipt.MALFORMED;
        }
        in.seek(start);
        read(in, tick, true);
        return Receipt.ACCEPTED;
    }

    private long windowEnd() {
        return Math.min(reliableOut.tail(), reliableOut.head() + WINDOW);
    }

    private boolean isStatusDue() {
        return statusDue || reportedTaken != reliableIn.head();
    }

    /** The oldest event is repeated even after it has arrived, in case the status that says it was taken is lost. */
    private boolean isDue(long position, long tick, long now, int resendAfter) {
        long event = reliableOut.at(position);
        long lastSent = EventRing.lastSent(event);
        return lastSent < 0
                ? EventRing.tick(event) <= tick
                : now - lastSent >= resendAfter && (!EventRing.isReceived(event) || position == reliableOut.head());
    }

    private void writeStatus(BitWriter out) {
        long taken = reliableIn.head();
        long end = reliableIn.tail();
        out.putSized(taken);
        out.putGolomb(Math.max(0, end - taken), 0);
        for (long position = taken; position < end; position++) {
            out.putBit(reliableIn.has(position));
        }
        reportedTaken = taken;
        statusDue = false;
    }

    private boolean write(BitWriter out, EventRing ring, long position, long tick, long limit) {
        long event = ring.at(position);
        boolean reliable = ring.equals(reliableOut);
        // A commit may have cancelled an unreliable event since the caller looked, and those have no empty form.
        boolean cancelled = reliable && EventRing.isCancelled(event);
        int length = cancelled ? 0 : EventRing.length(event);
        if (out.bytes() + EVENT_OVERHEAD + length > limit) {
            return false;
        }
        out.putBit(true);
        out.putBit(reliable);
        out.putSized(position);
        out.putSized(tick - EventRing.tick(event));
        Handles.write(out, cancelled ? ActorReader.NO_ACTOR : EventRing.actor(event));
        out.putGolomb(length, 3);
        out.putBytes(EventRing.bytes(event), length);
        return true;
    }

    private void read(BitReader in, long tick, boolean apply) {
        readStatus(in, apply);
        while (in.getBit() && !in.failed()) {
            boolean reliable = in.getBit();
            long position = in.getSized();
            long age = in.getSized();
            long actor = Handles.read(in);
            int length = (int) in.getGolomb(3, mostIncomingBytes);
            in.getBytes(arriving, length);
            if (apply) {
                keep(reliable, position, tick - age, actor, length);
            } else if (position < 0
                    || position >= (reliable ? reliableIn.head() + reliableIn.capacity() : Packets.COUNTER_LIMIT)
                    || age < 0
                    || age > tick
                    || (length == 0 ? !reliable : in.failed() || !isEvent(length, reliable))) {
                in.fail();
            }
        }
    }

    private void readStatus(BitReader in, boolean apply) {
        long taken = in.getSized();
        long count = in.getGolomb(0, WINDOW);
        if (taken < 0 || taken > sentEnd - count) {
            in.fail();
            return;
        }
        for (long position = taken; position < taken + count; position++) {
            if (in.getBit() && apply && position >= reliableOut.head()) {
                EventRing.setReceived(reliableOut.at(position));
            }
        }
        if (apply && taken > reliableOut.head()) {
            reliableOut.advanceTo(taken);
        }
    }

    private boolean isEvent(int length, boolean reliable) {
        int index = codec.decode(arriving, length);
        if (index < 0) {
            return false;
        }
        EventType type = codec.schema().events().get(index);
        return type.direction() == incoming && (type.delivery() == Delivery.RELIABLE) == reliable;
    }

    private void keep(boolean reliable, long position, long tick, long actor, int length) {
        if (reliable) {
            statusDue = true;
            if (position >= reliableIn.head() && !reliableIn.has(position)) {
                reliableIn.fill(position, tick, actor, arriving, length);
            }
            return;
        }
        long ahead = position - newestUnreliable;
        if (ahead > 0) {
            recentUnreliable = ahead < Long.SIZE ? recentUnreliable << ahead : 0;
            newestUnreliable = position;
        }
        long behind = newestUnreliable - position;
        if (behind < Long.SIZE && (recentUnreliable >>> behind & 1) == 0) {
            recentUnreliable |= 1L << behind;
            unreliableIn.offer(tick, actor, arriving, length);
        }
    }
}
