package io.shadowring.send;

import io.shadowring.Counter;
import io.shadowring.Receipt;
import io.shadowring.event.EventChannel;
import io.shadowring.interest.View;
import io.shadowring.interest.Viewer;
import io.shadowring.offheap.BitReader;
import io.shadowring.offheap.Bitset;
import io.shadowring.offheap.Pool;
import io.shadowring.store.Store;
import io.shadowring.wire.AckRanges;
import io.shadowring.wire.Packets;

/**
 * What one client holds, and how acks and losses change that. The thread serving the connection owns it; the gauges
 * read only the heap, so any thread may call them and get a recent value.
 */
public final class Peer {
    /** Ticks of silence after which a client is sent only probes, unless its round trip is nearly as long. */
    private static final int PROBE_AFTER = 32;
    /** Ticks from one probe, a single packet, to the next. */
    private static final int PROBE_INTERVAL = 8;
    /** Open packets past this number are given up, oldest first. */
    private static final int MOST_OPEN = 1 << 16;

    /** How long after twice its round trip an overtaken packet's ack still counts. */
    private static final int LATE_ACK_TICKS = 8;

    private static final int TRIM_INTERVAL = 64;
    private static final long NEVER = -1;

    final Viewer viewer;
    final View view;
    final Cursors cursors;
    final InFlight inFlight;
    final Transfers transfers;
    final Backlog backlog;
    final RoundTrip roundTrip = new RoundTrip();

    /** Whether the last pass had fragments, or events, to send and no room for any. */
    boolean fragmentsStalled;

    boolean eventsStalled;
    int turn;
    long lastPass = NEVER;
    /** The last pass at which an actor may have stopped being hidden. */
    long revealTick = NEVER;

    long horizon;
    long priorHorizon;

    private final Store store;
    private final AckRanges acks = new AckRanges();
    private long passBefore;
    private long highestAcknowledged = NEVER;
    private boolean caughtUpAcknowledged;
    private long lastCaughtUpSequence = NEVER;
    private long lastSampled = NEVER;
    private long silentSince = NEVER;
    private volatile int bytesPerTick;
    private volatile int sendInterval = 1;
    private volatile boolean resendAll;

    public Peer(Store store, Viewer viewer, Pool pool, SendSettings settings) {
        this.store = store;
        this.viewer = viewer;
        int slots = store.slots.capacity();
        view = new View(pool, slots);
        cursors = new Cursors(pool, slots);
        inFlight = new InFlight(pool, settings.firstSequence());
        transfers = new Transfers(pool, settings.packetSize());
        backlog = new Backlog(pool, slots);
        bytesPerTick = settings.bytesPerTick();
    }

    public int bytesPerTick() {
        return bytesPerTick;
    }

    public void bytesPerTick(int bytes) {
        bytesPerTick = bytes;
    }

    public void sendInterval(int ticks) {
        sendInterval = ticks;
    }

    public void resendAll() {
        resendAll = true;
    }

    public float roundTripTicks() {
        return roundTrip.ticks();
    }

    /** The actors that are waiting to be sent. */
    public int waitingActors() {
        return cursors.pendingCount() + backlog.size();
    }

    /** The ticks for which it has owed an answer. */
    public long silentTicks() {
        long since = silentSince;
        return since == NEVER ? 0 : store.tick() - since;
    }

    /** Whether the client has acknowledged all it could see when it joined. */
    public boolean isCaughtUp() {
        return lastPass != NEVER && backlog.size() == 0 && !cursors.isJoining();
    }

    /** Whether the client has acknowledged everything up to the last commit. */
    public boolean isSettled() {
        EventChannel events = viewer.events;
        return lastPass == store.tick()
                && !viewer.hasLingering()
                && caughtUpAcknowledged
                && inFlight.oldest() == inFlight.nextSequence()
                && waitingActors() == 0
                && transfers.freeLanes() == Packets.LANES
                && (events == null || events.isIdle());
    }

    /** Applies a packet from the client, or nothing of it. */
    public Receipt receive(BitReader in) {
        int type = (int) in.get(Byte.SIZE);
        long tick = Packets.getVarint(in, Packets.COUNTER_LIMIT);
        long sequence = Packets.getVarint(in, Packets.COUNTER_LIMIT);
        EventChannel events = viewer.events;
        Receipt receipt = Receipt.MALFORMED;
        if (type == Packets.EVENTS && events != null) {
            receipt = events.receive(in, tick);
        } else if (type == Packets.ACK && sequence < inFlight.nextSequence()) {
            acks.read(in, sequence);
            if (in.finished()) {
                acknowledge();
                receipt = Receipt.ACCEPTED;
            }
        }
        silentSince = receipt == Receipt.ACCEPTED ? NEVER : silentSince;
        return receipt;
    }

    boolean isDue(long tick) {
        int interval = isProbing(tick) ? Math.max(PROBE_INTERVAL, sendInterval) : sendInterval;
        return tick >= viewer.firstTick() && (lastPass == NEVER || tick - lastPass >= interval);
    }

    /** Whether {@link #resendAll()} was called since the last time. If so, the client is to be told again when it has caught up. */
    boolean takeResendAll() {
        if (!resendAll) {
            return false;
        }
        resendAll = false;
        caughtUpAcknowledged = false;
        lastCaughtUpSequence = NEVER;
        return true;
    }

    boolean isProbing(long tick) {
        return silentSince != NEVER && tick - silentSince > PROBE_AFTER + (long) roundTrip.ticks();
    }

    /** Where shared packets are cut depends on every common actor's values, back to the state before the horizon. */
    boolean mayShare() {
        return view.hidden.isEmpty() && priorHorizon >= revealTick;
    }

    boolean isNew() {
        return lastPass == NEVER;
    }

    /** Starts the history of a connection whose first pass is at a tick. */
    void join(long tick) {
        lastPass = tick - 1;
        passBefore = lastPass;
    }

    /** Gives up the packets that are overdue, and moves the horizon past all that are closed. */
    void advance(long tick, Bitset scratch, ChangesSince changes) {
        boolean timedOut = false;
        for (; inFlight.oldest() < inFlight.nextSequence(); inFlight.passOldest()) {
            long packet = inFlight.packet(inFlight.oldest());
            if (InFlight.state(packet) == InFlight.OPEN) {
                horizon = InFlight.lastPass(packet);
                priorHorizon = InFlight.passBefore(packet);
                boolean overtaken = inFlight.oldest() < highestAcknowledged;
                if (tick - InFlight.tick(packet) < (overtaken ? roundTrip.overtakenAfter() : roundTrip.timeout())
                        && inFlight.nextSequence() - inFlight.oldest() <= MOST_OPEN) {
                    break;
                }
                timedOut |= !overtaken;
                giveUp(packet, scratch, changes);
            }
        }
        if (inFlight.oldest() == inFlight.nextSequence()) {
            horizon = lastPass;
            priorHorizon = passBefore;
        }
        if (timedOut) {
            roundTrip.backOff();
        }
        inFlight.trim(highestAcknowledged, tick - 2L * roundTrip.overtakenAfter() - LATE_ACK_TICKS);
        cursors.release(priorHorizon);
        if (tick / TRIM_INTERVAL != lastPass / TRIM_INTERVAL) {
            cursors.trim();
        }
    }

    /** Whether state packets are to say that the client has caught up. */
    boolean announcesCaughtUp() {
        return !caughtUpAcknowledged && isCaughtUp();
    }

    /** Whether that needs a packet of its own, because no packet on its way says it. */
    boolean needsCaughtUpPacket() {
        return announcesCaughtUp() && lastCaughtUpSequence < inFlight.oldest();
    }

    /** Adds a packet with the notes made since the last, and returns its sequence number. */
    long addPacket(long tick, boolean caughtUp) {
        awaitAnswer(tick);
        long sequence = inFlight.add(tick, lastPass, passBefore, caughtUp ? InFlight.CAUGHT_UP : 0);
        lastCaughtUpSequence = caughtUp ? sequence : lastCaughtUpSequence;
        return sequence;
    }

    void awaitAnswer(long tick) {
        silentSince = silentSince == NEVER ? tick : silentSince;
    }

    void finishPass(long tick) {
        passBefore = lastPass;
        lastPass = tick;
    }

    /** Puts off an actor that was due in the pass of a tick. */
    void defer(int slot, long tick) {
        cursors.defer(slot, tick, horizon);
        viewer.counters.add(Counter.ACTORS_DEFERRED, 1);
    }

    /** Gives an actor of the backlog a cursor, and returns false if it was not there. */
    boolean admit(int slot, long tick) {
        boolean held = backlog.remove(slot);
        if (held) {
            cursors.restart(slot, tick, Cursors.JOINING);
        }
        return held;
    }

    /** Abandons an actor's frozen record, if it has one. */
    void thaw(long cursor) {
        if (cursor != 0 && Cursors.lane(cursor) >= 0) {
            transfers.stop(Cursors.lane(cursor));
            Cursors.setLane(cursor, -1);
        }
    }

    private void acknowledge() {
        long newestTick = NEVER;
        long oldestTick = Long.MAX_VALUE;
        for (int run = acks.count() - 1; run >= 0; run--) {
            for (long sequence = Math.max(acks.first(run), inFlight.firstKept());
                    sequence <= acks.last(run);
                    sequence++) {
                long packet = inFlight.packet(sequence);
                if (InFlight.state(packet) != InFlight.ACKNOWLEDGED) {
                    acknowledge(packet);
                    newestTick = InFlight.tick(packet);
                    oldestTick = Math.min(oldestTick, newestTick);
                }
            }
        }
        highestAcknowledged = Math.max(highestAcknowledged, acks.last(0));
        long now = store.tick();
        // Acks that were held up and arrive together are one piece of evidence.
        if (newestTick != NEVER && now != lastSampled) {
            lastSampled = now;
            roundTrip.sample(now - oldestTick + 1);
            roundTrip.sample(now - newestTick + 1);
        }
        while (inFlight.oldest() < inFlight.nextSequence()
                && InFlight.state(inFlight.packet(inFlight.oldest())) != InFlight.OPEN) {
            inFlight.passOldest();
        }
    }

    private void acknowledge(long packet) {
        InFlight.setState(packet, InFlight.ACKNOWLEDGED);
        caughtUpAcknowledged |= InFlight.is(packet, InFlight.CAUGHT_UP);
        if (!InFlight.is(packet, InFlight.TRACKED)) {
            return;
        }
        cursors.readAhead(inFlight, packet, InFlight.CURSOR);
        for (int i = 0; i < InFlight.noteCount(packet); i++) {
            long note = inFlight.noteOf(packet, i);
            if (InFlight.kind(note) == InFlight.CURSOR) {
                cursors.acknowledge(InFlight.first(note), InFlight.tick(packet));
            } else if (InFlight.kind(note) == InFlight.FRAGMENT) {
                int lane = transfers.acknowledge(note);
                if (lane >= 0) {
                    cursors.acknowledge(transfers.slot(lane), transfers.frozenTick(lane));
                    thaw(cursors.find(transfers.slot(lane)));
                }
            }
        }
    }

    private void giveUp(long packet, Bitset carried, ChangesSince changes) {
        InFlight.setState(packet, InFlight.GIVEN_UP);
        viewer.counters.add(Counter.PACKETS_LOST, 1);
        long tick = InFlight.tick(packet);
        cursors.readAhead(inFlight, packet, InFlight.SLOT);
        for (int i = 0; i < InFlight.noteCount(packet); i++) {
            long note = inFlight.noteOf(packet, i);
            if (InFlight.kind(note) == InFlight.FRAGMENT) {
                transfers.lose(note);
            } else if (InFlight.kind(note) != InFlight.RANGE) {
                cursors.lose(InFlight.first(note), tick, horizon);
            } else {
                if (!changes.commonInRange(horizon, tick, InFlight.first(note), InFlight.second(note), carried)) {
                    // The guess must not depend on when a hidden actor changed.
                    carried.orRange(view.hidden, InFlight.first(note), InFlight.second(note));
                    carried.orRange(view.sees, InFlight.first(note), InFlight.second(note));
                }
                carried.andNot(backlog.slots);
                cursors.readAhead(carried);
                for (int slot = carried.next(0); slot >= 0; slot = carried.next(slot + 1)) {
                    cursors.lose(slot, tick, horizon);
                }
            }
        }
    }
}
