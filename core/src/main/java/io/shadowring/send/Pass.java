package io.shadowring.send;

import io.shadowring.PacketSink;
import io.shadowring.event.EventChannel;
import io.shadowring.offheap.BitWriter;
import io.shadowring.offheap.Pool;
import io.shadowring.store.Slots;
import io.shadowring.store.Store;
import io.shadowring.wire.Baselines;
import io.shadowring.wire.Handles;
import io.shadowring.wire.PacketOut;
import io.shadowring.wire.Packets;
import io.shadowring.wire.RecordPrefix;
import java.util.Objects;
import java.util.function.LongConsumer;
import org.jspecify.annotations.Nullable;

/**
 * Runs one connection's pass after another. A sender owns it. Each packet is copied and validated before it goes
 * out, so a sink may stall for any number of commits.
 */
public final class Pass {
    /** Ranking a backlog this large takes as long as a tick's share of it, so a paced joiner's first pass does only that. */
    private static final int LARGE_BACKLOG = 4096;

    private final Store store;
    private final SendSettings settings;
    private final Records records;
    private final PacketBuilder builder;
    private final Moves moves;
    private final RelationSync relations;
    private final Candidates due;
    private final Plan plan;
    private final PacketOut out;
    private final BitWriter frozen;
    private final LongConsumer forceRecord = this::forceRecord;
    private @Nullable RecordMeter meter;
    private @Nullable Peer current;
    private long tick = -1;
    private int lag;
    private int span;

    public Pass(Store store, Pool pool, SendSettings settings) {
        this.store = store;
        this.settings = settings;
        Urgency urgency = new Urgency(settings.priorityDistance());
        records = new Records(store, pool);
        builder = new PacketBuilder(settings.packetSize());
        moves = new Moves(store, builder);
        relations = new RelationSync(store, pool, urgency);
        due = new Candidates(store, pool, records, builder, moves, settings.packetSize());
        plan = new Plan(store, pool, records, builder, moves, urgency);
        out = new PacketOut(pool);
        frozen = new BitWriter(pool);
    }

    public void meter(@Nullable RecordMeter newMeter) {
        meter = newMeter;
        plan.allowMoves(newMeter == null);
    }

    /** Sends what the connection is due as of the last commit, and returns the number of packets. */
    public int run(Peer peer, PacketSink sink) {
        long now = store.tick();
        boolean first = peer.isNew();
        if (!peer.isDue(now) || !relations.sync(peer, now)) {
            return 0;
        }
        if (now != tick) {
            tick = now;
            records.startTick(now);
            due.startTick();
        }
        due.advance(peer, now);
        lag = RecordEncoder.lag(now, peer.horizon);
        long distance = peer.horizon - peer.priorHorizon;
        span = lag > 0 && distance <= RecordPrefix.MAX_SPAN && lag + distance <= Baselines.DEPTH ? (int) distance : 0;

        if (peer.takeResendAll()) {
            relations.restartAll(peer, now);
        }
        out.begin(sink);
        spend(peer, peer.isProbing(now) ? settings.packetSize() : peer.bytesPerTick(), first);
        peer.finishPass(now);
        return out.end(peer.viewer.counters);
    }

    /**
     * Events may take half the budget and fragments half the rest. Where that is too little for a packet, whichever got
     * nothing has every third pass to itself.
     */
    private void spend(Peer peer, long budget, boolean first) {
        EventChannel events = peer.viewer.events;
        int resendAfter = peer.roundTrip.overtakenAfter() + 1;
        long eventBytes = events == null ? 0 : prepareEvents(peer, events, resendAfter);
        long fragmentBytes = (long) peer.transfers.unsent() * settings.packetSize();
        peer.turn = (peer.turn + 1) % 3;
        boolean eventsAlone = peer.turn == 1 && peer.eventsStalled && eventBytes > 0;
        boolean fragmentsAlone = peer.turn == 2 && peer.fragmentsStalled && fragmentBytes > 0;
        long eventShare = Math.min(eventBytes, eventsAlone ? budget : fragmentsAlone ? 0 : budget / 2);
        long fragmentShare = Math.min(fragmentBytes, fragmentsAlone ? budget : (budget - eventShare) / 2);
        due.find(peer, tick, span, first, meter == null);
        long stateShare = budget - eventShare - fragmentShare;
        // State's first record may overdraw by up to a packet, which would take the turn away again.
        boolean yields = (eventsAlone || fragmentsAlone) && stateShare < settings.packetSize();
        boolean ranked =
                first && peer.backlog.rankedCount() > LARGE_BACKLOG && settings.joinBytesPerTick() < Integer.MAX_VALUE;
        plan.make(peer, due, tick, span, yields ? 0 : stateShare, ranked ? 0 : settings.joinBytesPerTick());
        emitShared(peer);
        emitOwn(peer);
        long before = out.bytes();
        while (peer.transfers.unsent() > 0 && out.bytes() + settings.packetSize() <= budget - eventShare) {
            peer.transfers.writeNext(out.newBody(), peer.inFlight);
            out.emitBody(Packets.FRAGMENT, tick, peer.addPacket(tick, false));
        }
        peer.fragmentsStalled = peer.transfers.unsent() > 0 && out.bytes() == before;
        if (events != null && eventBytes > 0) {
            peer.eventsStalled = !events.send(out, tick, tick, resendAfter, budget);
            if (events.isAwaiting()) {
                peer.awaitAnswer(tick);
            }
        }
    }

    private long prepareEvents(Peer peer, EventChannel events, int resendAfter) {
        current = peer;
        long bytes = events.prepare(tick, tick, resendAfter, forceRecord);
        current = null;
        return bytes;
    }

    /** The client holds an event until its actor's state is as new, so the actor needs a record even if unchanged. */
    private void forceRecord(long actor) {
        Peer peer = Objects.requireNonNull(current);
        if (!peer.admit(Handles.slot(actor), tick)) {
            peer.cursors.defer(Handles.slot(actor), tick, peer.horizon);
        }
    }

    private void emitShared(Peer peer) {
        Broadcast broadcast = due.broadcast;
        boolean caughtUp = peer.announcesCaughtUp();
        for (int i = 0, rider = 0; i < due.shared.size(); i++) {
            int packet = (int) due.shared.get(i);
            for (; rider < due.riders.size() && due.riders.get(rider) <= broadcast.lastSlot(packet); rider++) {
                int slot = (int) due.riders.get(rider);
                peer.cursors.sent(slot, peer.cursors.find(slot), tick, false);
                peer.inFlight.note(InFlight.CURSOR, slot, 0);
            }
            peer.inFlight.note(InFlight.RANGE, broadcast.firstSlot(packet), broadcast.lastSlot(packet));
            out.emit(
                    broadcast.body(packet),
                    broadcast.length(packet),
                    type(caughtUp),
                    tick,
                    peer.addPacket(tick, caughtUp));
        }
    }

    private void emitOwn(Peer peer) {
        if (plan.size() == 0 && !peer.needsCaughtUpPacket()) {
            return;
        }
        // Lanes first, since that borrows the builder.
        for (int i = 0; i < plan.size() && !plan.isAllPacked(); i++) {
            if (plan.record(i) == Records.OVERTAKEN || plan.record(i) == Plan.FROZEN) {
                peer.defer(plan.slot(i), tick);
            } else if (builder.isOversize(records.bits(plan.record(i)))) {
                freeze(peer, plan.slot(i), plan.record(i));
            }
        }
        int next = 0;
        do {
            int from = next;
            BitWriter body = out.newBody();
            next = fill(peer, body, from);
            if (!store.validateNoCommitAfter(tick)) {
                plan.resolveMoves(peer, from);
                peer.inFlight.dropNotes();
                next = fill(peer, out.newBody(), from);
            }
            if (builder.count() > 0 || peer.needsCaughtUpPacket()) {
                emitBody(peer, body);
            }
        } while (next < plan.size());
    }

    /** Adds the plan's records from an index on until the packet is full, and returns the index of the next. */
    private int fill(Peer peer, BitWriter body, int from) {
        builder.begin(body, lag, span);
        int i = from;
        for (; i < plan.size(); i++) {
            i = fillMoves(peer, body, i);
            if (i == plan.size() || plan.record(i) == Plan.MOVE) {
                break;
            }
            int slot = plan.slot(i);
            long record = plan.record(i);
            long bits = records.bits(record);
            if (record <= Records.OVERTAKEN || builder.isOversize(bits)) {
                continue;
            }
            boolean added = plan.hasCursor(i) || meter != null
                    ? add(peer, body, slot, record)
                    : builder.add(body, slot, records.kind(record, false), 0, records.address(record, slot), bits);
            if (!added) {
                break;
            }
            peer.inFlight.note(plan.hasCursor(i) ? InFlight.CURSOR : InFlight.SLOT, slot, 0);
        }
        return i;
    }

    private int fillMoves(Peer peer, BitWriter body, int from) {
        int i = from;
        for (;
                i < plan.size()
                        && plan.record(i) == Plan.MOVE
                        && moves.add(body, plan.slot(i), Slots.PRESENT, peer.horizon);
                i++) {
            peer.inFlight.note(InFlight.SLOT, plan.slot(i), 0);
        }
        return i;
    }

    private boolean add(Peer peer, BitWriter body, int slot, long record) {
        long cursor = peer.cursors.find(slot);
        long baseline = cursor == 0 ? peer.horizon : Cursors.baseline(cursor, peer.horizon);
        int kind = records.kind(record, cursor != 0);
        if (!builder.add(
                body,
                slot,
                kind,
                RecordEncoder.lag(tick, baseline),
                records.address(record, slot),
                records.bits(record))) {
            return false;
        }
        boolean removal = kind == RecordPrefix.LEFT || kind == RecordPrefix.DESTROYED;
        if (meter != null && !removal) {
            records.measure(meter, record, slot, baseline, cursor == 0 ? span : 0);
        }
        if (cursor != 0) {
            peer.cursors.sent(slot, cursor, tick, removal);
        }
        return true;
    }

    /** Starts a transfer of the tick and a state body with one record. */
    private void freeze(Peer peer, int slot, long record) {
        frozen.rewind(0);
        Packets.putVarint(frozen, tick);
        builder.begin(frozen, lag, span);
        add(peer, frozen, slot, record);
        builder.finish(frozen);
        long cursor = peer.cursors.owe(slot, tick, peer.horizon);
        peer.cursors.sent(slot, cursor, tick, false);
        Cursors.setLane(cursor, peer.transfers.start(slot, tick, frozen.at(0), Math.toIntExact(frozen.bytes())));
    }

    private void emitBody(Peer peer, BitWriter body) {
        builder.finish(body);
        boolean caughtUp = peer.announcesCaughtUp();
        out.emitBody(type(caughtUp), tick, peer.addPacket(tick, caughtUp));
    }

    private static int type(boolean caughtUp) {
        return caughtUp ? Packets.STATE_CAUGHT_UP : Packets.STATE;
    }
}
