package io.shadowring.testing;

import io.shadowring.PacketSink;
import java.util.ArrayDeque;
import java.util.Comparator;
import java.util.PriorityQueue;
import java.util.SplittableRandom;
import org.agrona.DirectBuffer;
import org.agrona.ExpandableArrayBuffer;

/**
 * One direction of a simulated link: packets go in through {@link #onPacket}, and come out of {@link #deliver} late,
 * twice, out of order or never, as its seed decides. One thread at a time owns it. It reuses its buffers, so it makes no
 * garbage once it has held its most packets.
 */
public final class Pipe implements PacketSink {
    private final PriorityQueue<Packet> travelling = new PriorityQueue<>(
            Comparator.<Packet>comparingLong(packet -> packet.due).thenComparingLong(packet -> packet.order));
    private final ArrayDeque<Packet> spare = new ArrayDeque<>();
    private final SplittableRandom random;
    private Faults faults = Faults.NONE;
    private int delay;
    private long now;
    private long sent;

    /** A perfect pipe with no delay. */
    public Pipe(long seed) {
        random = new SplittableRandom(seed);
    }

    /** Applies to packets put in from now on. The pipe takes {@code delayTicks} in place of the faults' round trip. */
    public void setFaults(Faults value, int delayTicks) {
        if (delayTicks < 0) {
            throw new IllegalArgumentException("the delay must be at least 0: delayTicks=" + delayTicks);
        }
        faults = value;
        delay = delayTicks;
    }

    @Override
    public void onPacket(DirectBuffer buffer, int offset, int length) {
        if (random.nextDouble() < faults.loss()) {
            return;
        }
        for (int copies = random.nextDouble() < faults.duplication() ? 2 : 1; copies > 0; copies--) {
            Packet packet = spare.isEmpty() ? new Packet() : spare.pop();
            packet.bytes.putBytes(0, buffer, offset, length);
            packet.length = length;
            packet.due = now + delay + random.nextInt(faults.jitterTicks() + 1);
            packet.order = faults.jitterTicks() == 0 ? sent++ : random.nextLong();
            travelling.add(packet);
        }
    }

    /** Hands over the packets that are due this tick, moves on to the next, and returns their number. */
    public int deliver(PacketSink to) {
        int delivered = 0;
        long tick = now++;
        for (; !travelling.isEmpty() && travelling.element().due <= tick; delivered++) {
            Packet packet = travelling.remove();
            to.onPacket(packet.bytes, 0, packet.length);
            spare.push(packet);
        }
        return delivered;
    }

    /** The packets on their way. */
    public int size() {
        return travelling.size();
    }

    private static final class Packet {
        final ExpandableArrayBuffer bytes = new ExpandableArrayBuffer(1200);
        int length;
        long due;
        long order;
    }
}
