package io.shadowring.send;

import io.shadowring.PacketSink;
import io.shadowring.event.EventChannel;
import io.shadowring.offheap.BitWriter;
import io.shadowring.offheap.Pool;
import io.shadowring.offheap.Prefetch;
import io.shadowring.store.Store;
import io.shadowring.wire.Handles;
import io.shadowring.wire.PacketOut;
import io.shadowring.wire.Packets;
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

    /** With fewer full shared packets than this, a loss is cheap to repair actor by actor. */
    private static final int LEAST_SHARED = 3;

    private final Store store;
    private final SendSettings settings;
    private final Records records;
    private final PacketBuilder builder;
    private final RelationSync relations;
    private final Broadcasts broadcasts;
    private final Losses losses;
    private final Candidates due;
    private final Plan plan;
    private final PacketOut out;
    private final Prefetch prefetch = new Prefetch();
    private final Basis basis = new Basis();
    private final LongConsumer forceRecord = this::forceRecord;
    private @Nullable Peer current;
    private long tick = -1;

    public Pass(Store store, Pool pool, SendSettings settings) {
        this.store = store;
        this.settings = settings;
        Urgency urgency = new Urgency(settings.priorityDistance());
        records = new Records(store, pool);
        builder = new PacketBuilder(settings.packetSize());
        relations = new RelationSync(store, pool, urgency);
        broadcasts = new Broadcasts(store, pool, records, builder);
        losses = new Losses(store, pool, broadcasts);
        due = new Candidates(store, pool, records, broadcasts, settings.packetSize());
        plan = new Plan(store, pool, records, builder, urgency, basis);
        out = new PacketOut(pool);
    }

    public void meter(@Nullable RecordMeter meter) {
        records.meter(meter);
    }

    /** Sends what the connection is due as of the last commit, and returns the number of packets. */
    public int run(Peer peer, PacketSink sink) {
        long now = store.tick();

        boolean first = peer.isNew();
        if (!peer.isDue(now)) {
            return 0;
        }
        if (store.isLarge() && !store.openChanges.at(now).isEmpty()) {
            prefetch.keep(peer.touch());
        }
        if (!relations.sync(peer, now)) {
            return 0;
        }
        if (now != tick) {
            tick = now;
            records.startTick(now);
            broadcasts.startTick();
        }
        losses.find(peer, now);
        peer.ordinaryBasis(basis, now);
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
        due.find(peer, basis, first, losses.slots);
        long stateShare = budget - eventShare - fragmentShare;
        // State's first record may overdraw by up to a packet, which would take the turn away again.
        boolean yields = (eventsAlone || fragmentsAlone) && stateShare < settings.packetSize();
        boolean ranked =
                first && peer.backlog.rankedCount() > LARGE_BACKLOG && settings.joinBytesPerTick() < Integer.MAX_VALUE;
        plan.make(peer, due, yields ? 0 : stateShare, ranked ? 0 : settings.joinBytesPerTick());
        emitState(peer);
        long before = out.bytes();
        while (peer.transfers.unsent() > 0 && out.bytes() + settings.packetSize() <= budget - eventShare) {
            peer.transfers.writeNext(out.newBody(), peer.inFlight);
            out.emitBody(Packets.FRAGMENT, tick, peer.addFlight(1, tick, Holds.NONE, false));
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

    private void emitState(Peer peer) {
        boolean caughtUp = peer.announcesCaughtUp();
        emitShared(peer, caughtUp);

        emitOwn(peer, plan.all, caughtUp);
        emitOwn(peer, plan.chosen, caughtUp);
        peer.holds.mostlyCommon = due.commonBytes() >= (long) LEAST_SHARED * settings.packetSize()
                && out.bytes() <= 2 * due.commonBytes();
        if (peer.needsCaughtUpPacket()) {
            BitWriter body = out.newBody();
            builder.begin(body, basis.lag, basis.span);
            builder.finish(body);
            out.emitBody(Packets.STATE_CAUGHT_UP, tick, peer.addFlight(1, tick, Holds.NONE, true));
        }
    }

    private void emitShared(Peer peer, boolean caughtUp) {
        Broadcast broadcast = due.broadcast;
        int rider = 0;
        for (int i = 0; i < due.shared.size(); i += 2) {
            for (int from = (int) due.shared.get(i), to = (int) due.shared.get(i + 1); from < to; ) {
                // A packet with riders is a flight of its own.
                int ridersBefore = rider;
                for (; rider < due.riders.size() && due.riders.get(rider) <= broadcast.lastSlot(from); rider++) {
                    int slot = (int) due.riders.get(rider);
                    peer.cursors.sent(slot, peer.cursors.find(slot), tick, false);
                    peer.inFlight.note(InFlight.CURSOR, slot, 0);
                }
                int end = rider > ridersBefore ? from + 1 : Math.min(to, from + InFlight.LONGEST_RUN);
                while (rider < due.riders.size() && due.riders.get(rider) <= broadcast.lastSlot(end - 1)) {
                    end--;
                }
                peer.inFlight.noteAll(broadcast.ranges, from, end);
                emit(broadcast, from, end, caughtUp, peer.addFlight(end - from, tick, Holds.NONE, caughtUp));
                from = end;
            }
        }
    }

    private void emitOwn(Peer peer, OwnBatch batch, boolean caughtUp) {
        for (int packet = 0; packet < batch.count(); packet++) {
            batch.note(peer.inFlight, packet);
            emit(batch, packet, packet + 1, caughtUp, peer.addFlight(1, tick, losses.floor(), caughtUp));
        }
    }

    private void emit(Batch batch, int from, int to, boolean caughtUp, long firstSequence) {
        int type = caughtUp ? Packets.STATE_CAUGHT_UP : Packets.STATE;
        for (int packet = from; packet < to; packet++) {
            out.emit(batch.body(packet), batch.length(packet), type, tick, firstSequence + packet - from);
        }
    }
}
