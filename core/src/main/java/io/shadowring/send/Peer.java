package io.shadowring.send;

import io.shadowring.Counter;
import io.shadowring.Receipt;
import io.shadowring.event.EventChannel;
import io.shadowring.interest.View;
import io.shadowring.interest.Viewer;
import io.shadowring.offheap.BitReader;
import io.shadowring.offheap.Pool;
import io.shadowring.store.Store;
import io.shadowring.wire.AckReader;
import io.shadowring.wire.Differences;
import io.shadowring.wire.Packets;
import io.shadowring.wire.RecordPrefix;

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
    final SeenSlots seen;
    final Cursors cursors;
    final InFlight inFlight;
    final Transfers transfers;
    final Backlog backlog;
    final Holds holds;
    final RoundTrip roundTrip = new RoundTrip();

    /** Whether the last pass had fragments, or events, to send and no room for any. */
    boolean fragmentsStalled;

    boolean eventsStalled;
    int turn;
    /** The actors that the last pass had no room for. */
    int putOff;

    long lastPass = NEVER;
    /** The last pass at which an actor may have stopped being hidden. */
    long revealTick = NEVER;

    long horizon;
    long priorHorizon;

    private final Store store;
    private final AckReader acks = new AckReader();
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
        seen = new SeenSlots(pool, view.sees);
        cursors = new Cursors(pool, slots);
        inFlight = new InFlight(pool, settings.firstSequence());
        transfers = new Transfers(pool, settings.packetSize());
        backlog = new Backlog(pool, slots);
        holds = new Holds(pool);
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
                && inFlight.oldestFlight() == 0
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
            if (acks.start(in, sequence)) {
                acknowledge(in);
                highestAcknowledged = Math.max(highestAcknowledged, sequence);
                receipt = Receipt.ACCEPTED;
            }
        }
        if (receipt == Receipt.ACCEPTED) {
            silentSince = NEVER;
        }
        return receipt;
    }

    /** Reads what a pass will, so that with many connections its cache misses overlap. */
    long touch() {
        return inFlight.touch() + cursors.touch() + viewer.log.peek(0) + seen.touch();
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

    /** Whether a record may name the changes to common actors after a tick, however old the client's baseline is. */
    boolean hasSeenAllSince(long tick) {
        return view.hidden.isEmpty() && tick >= Math.max(revealTick, viewer.firstTick());
    }

    boolean isNew() {
        return lastPass == NEVER;
    }

    /** Starts the history of a connection whose first pass is at a tick. */
    void join(long tick) {
        // Whatever was hidden before a late first pass is forgotten, so any actor may have been.
        revealTick = tick > viewer.firstTick() ? tick : NEVER;
        lastPass = tick - 1;
        passBefore = lastPass;
    }

    /** Gives up the packets that are overdue, and moves the horizon past all that are closed. */
    void advance(long tick, Losses losses) {
        boolean timedOut = false;
        long held = holds.floor(inFlight.oldest());
        for (long flight = inFlight.oldestFlight(); flight != 0; flight = inFlight.oldestFlight()) {
            moveHorizon(InFlight.lastPass(flight), InFlight.passBefore(flight), Math.min(held, losses.floor()));
            boolean overtaken = inFlight.oldest() < highestAcknowledged;
            if (tick - InFlight.tick(flight) < (overtaken ? roundTrip.overtakenAfter() : roundTrip.timeout())
                    && inFlight.nextSequence() - inFlight.oldest() <= MOST_OPEN) {
                break;
            }
            timedOut |= !overtaken;
            losses.repair(this, flight, inFlight.giveUpOldest(), tick);
        }
        if (inFlight.oldestFlight() == 0) {
            moveHorizon(lastPass, passBefore, losses.floor());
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

    /** Sets a basis to a baseline of this client's, with no state before it. */
    Basis basis(Basis basis, long tick, long baseline) {
        boolean exact = holds.isExact(baseline) && tick - baseline <= Differences.DEPTH;
        return basis.set(tick, baseline, exact ? (int) (tick - baseline) : 0, 0);
    }

    /** Sets a basis to the horizon and the state before it. */
    void ordinaryBasis(Basis basis, long tick) {
        int lag = basis(basis, tick, horizon).lag;
        long span = horizon - priorHorizon;
        if (lag > 0
                && holds.isExact(priorHorizon)
                && span <= RecordPrefix.MAX_SPAN
                && lag + span <= Differences.DEPTH) {
            basis.set(tick, horizon, lag, (int) span);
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

    /** Adds a flight with the notes made since the last, and returns its first sequence number. */
    long addFlight(int packets, long tick, long floor, boolean caughtUp) {
        awaitAnswer(tick);
        long sequence = inFlight.add(
                packets, tick, lastPass, passBefore, Math.min(floor, lastPass), caughtUp ? InFlight.CAUGHT_UP : 0);
        lastCaughtUpSequence = caughtUp ? sequence + packets - 1 : lastCaughtUpSequence;
        if (floor < lastPass) {
            holds.add(sequence, floor);
        }
        return sequence;
    }

    void awaitAnswer(long tick) {
        if (silentSince == NEVER) {
            silentSince = tick;
        }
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

    private void acknowledge(BitReader in) {
        long newestTick = NEVER;
        long oldestOpenTick = Long.MAX_VALUE;
        do {
            long last = acks.last();
            long position = inFlight.positionOf(acks.first());
            for (long flight = inFlight.flightUpTo(position, last);
                    flight != 0;
                    flight = inFlight.flightUpTo(++position, last)) {
                boolean open = InFlight.isOpen(flight);
                if (inFlight.acknowledge(flight, acks.first(), last)) {
                    acknowledge(flight);
                    newestTick = Math.max(newestTick, InFlight.tick(flight));
                    // The age of a packet that was given up is mostly the timeout, which would feed on itself.
                    oldestOpenTick = open ? Math.min(oldestOpenTick, InFlight.tick(flight)) : oldestOpenTick;
                }
            }
        } while (acks.next(in));
        long now = store.tick();
        // Acks that were held up and arrive together are one piece of evidence.
        if (newestTick != NEVER && now != lastSampled) {
            lastSampled = now;
            roundTrip.sample(now - Math.min(oldestOpenTick, newestTick) + 1);
            roundTrip.sample(now - newestTick + 1);
        }
    }

    private void acknowledge(long flight) {
        caughtUpAcknowledged |= InFlight.is(flight, InFlight.CAUGHT_UP);
        if (!InFlight.is(flight, InFlight.TRACKED)) {
            return;
        }
        int tracked = cursors.readAhead(inFlight, flight);
        for (int i = 0; i < tracked; i++) {
            long note = inFlight.note(flight, 0, i);
            if (InFlight.kind(note) == InFlight.CURSOR) {
                cursors.acknowledge(InFlight.first(note), InFlight.tick(flight));
            } else {
                int lane = transfers.acknowledge(note);
                if (lane >= 0) {
                    cursors.acknowledge(transfers.slot(lane), transfers.frozenTick(lane));
                    thaw(cursors.find(transfers.slot(lane)));
                }
            }
        }
    }

    private void moveHorizon(long pass, long before, long held) {
        horizon = Math.min(pass, held);
        priorHorizon = Math.min(before, held);
    }
}
