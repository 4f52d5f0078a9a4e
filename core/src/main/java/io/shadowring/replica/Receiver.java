package io.shadowring.replica;

import io.shadowring.Counter;
import io.shadowring.Receipt;
import io.shadowring.event.EventChannel;
import io.shadowring.event.EventRing;
import io.shadowring.event.Payloads;
import io.shadowring.layout.ActorReader;
import io.shadowring.layout.Payload;
import io.shadowring.layout.Schema;
import io.shadowring.offheap.BitReader;
import io.shadowring.offheap.Pool;
import io.shadowring.wire.AckRanges;
import io.shadowring.wire.Counters;
import io.shadowring.wire.Handles;
import io.shadowring.wire.LayoutFormat;
import io.shadowring.wire.PacketOut;
import io.shadowring.wire.Packets;

/** Takes a server's packets through checking, applying and callbacks, and acknowledges those it has applied. */
final class Receiver {
    final Actors actors;
    final Callbacks callbacks;

    private final EventChannel events;
    private final Payloads payloads;
    private final Counters counters;
    private final Steps steps;
    private final RecordDecoder decoder;
    private final Applier applier;
    private final Reassembly reassembly;
    private final AckRanges accepted = new AckRanges();
    private long newestTick = -1;
    private boolean ackDue;
    private boolean caughtUp;

    Receiver(Schema schema, Pool pool, long maxBytes, EventChannel events, Payloads payloads, Counters counters) {
        this.events = events;
        this.payloads = payloads;
        this.counters = counters;
        actors = new Actors(LayoutFormat.compile(schema, pool), pool);
        steps = new Steps(pool, maxBytes);
        References references = new References(pool);
        decoder = new RecordDecoder(pool, actors, steps, LayoutFormat.mostCmds(schema));
        applier = new Applier(pool, actors, references);
        reassembly = new Reassembly(pool, maxBytes);
        callbacks = new Callbacks(actors, steps, references);
    }

    long newestTick() {
        return newestTick;
    }

    boolean isCaughtUp() {
        return caughtUp;
    }

    Receipt receive(BitReader in) {
        int type = (int) in.get(Byte.SIZE);
        long tick = Packets.getVarint(in, Packets.COUNTER_LIMIT);
        long sequence = Packets.getVarint(in, Packets.COUNTER_LIMIT);
        boolean sequenced = type == Packets.STATE || type == Packets.STATE_CAUGHT_UP || type == Packets.FRAGMENT;
        if (in.failed() || !(sequenced || type == Packets.EVENTS)) {
            return Receipt.MALFORMED;
        }
        if (tick < newestTick - Packets.REORDER_TICKS || (sequenced && accepted.isForgotten(sequence))) {
            return Receipt.STALE;
        }
        if (sequenced && accepted.contains(sequence)) {
            ackDue = true;
            return Receipt.DUPLICATE;
        }
        Receipt receipt = !sequenced
                ? events.receive(in, tick)
                : type == Packets.FRAGMENT ? fragment(in, tick) : state(in, tick, tick);
        if (receipt == Receipt.ACCEPTED) {
            newestTick = Math.max(newestTick, tick);
            if (sequenced) {
                accepted.add(sequence);
                ackDue = true;
            }
            if (type == Packets.STATE_CAUGHT_UP && !caughtUp) {
                caughtUp = true;
                callbacks.caughtUp(tick);
            }
            deliverEvents();
        }
        return receipt;
    }

    void acknowledge(PacketOut out, int packetSize) {
        if (ackDue) {
            ackDue = false;
            accepted.write(out.newBody(), packetSize);
            out.emitBody(Packets.ACK, 0, accepted.highest());
        }
    }

    private Receipt fragment(BitReader in, long tick) {
        Receipt receipt = reassembly.add(in);
        if (reassembly.isComplete()) {
            BitReader record = reassembly.record();
            receipt = state(record, Packets.getVarint(record, tick + 1), tick);
            if (receipt == Receipt.ACCEPTED) {
                reassembly.finish();
            }
        }
        return receipt;
    }

    private Receipt state(BitReader in, long stateTick, long packetTick) {
        Receipt receipt = decoder.decode(in, stateTick);
        if (receipt == Receipt.ACCEPTED) {
            newestTick = Math.max(newestTick, packetTick);
            applier.apply(steps, stateTick);
            callbacks.applied(steps, stateTick);
            applier.finish(steps);
        }
        // Only a packet that was overtaken can need something that the replica has let go.
        return receipt == Receipt.STALE && stateTick >= newestTick ? Receipt.MALFORMED : receipt;
    }

    private void deliverEvents() {
        EventRing reliable = events.reliableIn;
        for (long event = reliable.peek(); event != 0 && !awaitsState(event); event = reliable.peek()) {
            deliver(reliable, event);
        }
        for (long event = events.unreliableIn.peek(); event != 0; event = events.unreliableIn.peek()) {
            deliver(events.unreliableIn, event);
        }
        // A waiting event may be of a removed actor, and then only the removal says not to wait for it.
        if (reliable.head() == reliable.tail()) {
            actors.forgetRemovalsBefore(newestTick - Packets.REORDER_TICKS);
        }
    }

    private boolean awaitsState(long event) {
        long actor = EventRing.actor(event);
        return actor != ActorReader.NO_ACTOR
                && Actors.knownAt(actors.entry(Handles.slot(actor))) < EventRing.tick(event);
    }

    private void deliver(EventRing inbox, long event) {
        long actor = EventRing.actor(event);
        long tick = EventRing.tick(event);
        boolean present = actor == ActorReader.NO_ACTOR
                || (actors.find(actor) != 0 && actors.floor(actors.entry(Handles.slot(actor))) < tick);
        boolean barrier = actor != ActorReader.NO_ACTOR && !EventRing.hasPayload(event);
        Payload payload = present && EventRing.hasPayload(event) ? payloads.decode(event) : null;
        inbox.advance();
        counters.add(payload == null ? Counter.EVENTS_REFUSED : Counter.EVENTS_DELIVERED, barrier ? 0 : 1);
        if (payload != null) {
            callbacks.event(actor, payload, tick);
        }
    }
}
