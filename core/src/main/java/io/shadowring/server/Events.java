package io.shadowring.server;

import static io.shadowring.layout.ActorReader.NO_ACTOR;

import io.shadowring.Counter;
import io.shadowring.EventResult;
import io.shadowring.event.EventChannel;
import io.shadowring.event.EventRing;
import io.shadowring.event.Payloads;
import io.shadowring.interest.Interest;
import io.shadowring.interest.Viewer;
import io.shadowring.layout.EventType;
import io.shadowring.layout.EventType.Delivery;
import io.shadowring.layout.Payload;
import io.shadowring.store.LiveState;
import io.shadowring.store.Slots;
import io.shadowring.wire.Handles;
import io.shadowring.wire.OwnerThread;
import org.jspecify.annotations.Nullable;

/**
 * A world's messages to and from its clients. The game thread owns it.
 *
 * <p>An event leaves with the next commit. If it has an actor, it goes only to connections that see the actor then. A
 * reliable one is delivered after the actor's state of that tick and before its despawn, which then also waits for
 * the actor's last state. Hiding the actor cancels it.
 */
public final class Events {
    private final LiveState live;
    private final Interest interest;
    private final Roster roster;
    private final Payloads payloads;
    private final OwnerThread thread;
    private boolean polling;

    Events(LiveState live, Interest interest, Roster roster, Payloads payloads, OwnerThread thread) {
        this.live = live;
        this.interest = interest;
        this.roster = roster;
        this.payloads = payloads;
        this.thread = thread;
    }

    /** The world's one payload of a type, reset to its defaults. Fill it and send it, any number of times. */
    public Payload start(EventType type) {
        check();
        return payloads.start(type);
    }

    /** Sends an event with no actor to one connection. */
    public EventResult send(Connection to, Payload event) {
        return send(to, NO_ACTOR, event);
    }

    /** Sends an event of an actor to one connection. */
    public EventResult send(Connection to, long actor, Payload event) {
        check();
        return roster.isPresent(to) ? stage(to.viewer, actor, event) : EventResult.NO_RECIPIENT;
    }

    /** Sends an event to the connection that owns an actor now. */
    public EventResult sendToOwner(long actor, Payload event) {
        check();
        live.entryOf(actor);
        Connection owner = roster.byViewer(interest.rules.owner(Handles.slot(actor)));
        return owner == null ? EventResult.NO_RECIPIENT : send(owner, actor, event);
    }

    /**
     * Sends an event to all who see an actor. One full queue does not hold up the others: if the event is reliable that
     * connection is closed with {@link CloseReason#EVENT_OVERFLOW}, and otherwise it misses the event.
     */
    public EventResult sendToViewers(long actor, Payload event) {
        check();
        live.entryOf(actor);
        return stage(null, actor, event);
    }

    /**
     * Hands over the events that clients have sent, and returns their number. One for an actor that its sender does not
     * own is counted and dropped. If the handler throws, that event is spent and the rest wait for the next call.
     */
    public int poll(ClientEventHandler handler) {
        check();
        if (polling) {
            throw new IllegalStateException("events cannot be polled from their own handler");
        }
        roster.admitArrivals();
        polling = true;
        try {
            int delivered = 0;
            for (int i = 0; i < roster.attached.size(); i++) {
                Connection connection = roster.attached.get(i);
                EventChannel channel = connection.viewer.events;
                if (channel != null) {
                    delivered += drain(connection, channel.reliableIn, handler)
                            + drain(connection, channel.unreliableIn, handler);
                }
            }
            return delivered;
        } finally {
            polling = false;
        }
    }

    private int drain(Connection connection, EventRing inbox, ClientEventHandler handler) {
        if (connection.eventTick != roster.store.tick()) {
            connection.eventTick = roster.store.tick();
            connection.eventsTaken = 0;
        }
        int delivered = 0;
        // The handler may commit or close the world, but neither frees the inbox of an open connection.
        while (!connection.isClosed()
                && connection.eventsTaken < roster.config.clientEventsPerTick()
                && inbox.peek() != 0) {
            long event = inbox.peek();
            long actor = EventRing.actor(event);
            boolean owned = actor == NO_ACTOR
                    || (live.exists(actor) && interest.rules.owner(Handles.slot(actor)) == connection.viewer.index());
            Payload payload = owned && EventRing.hasPayload(event) ? payloads.decode(event) : null;
            inbox.advance();
            connection.eventsTaken++;
            connection.viewer.counters.add(payload == null ? Counter.EVENTS_REFUSED : Counter.EVENTS_DELIVERED, 1);
            if (payload != null) {
                delivered++;
                handler.onEvent(connection, actor, payload);
            }
        }
        return delivered;
    }

    private EventResult stage(@Nullable Viewer target, long actor, Payload event) {
        if (actor != NO_ACTOR) {
            live.entryOf(actor);
        }
        boolean reliable = event.type().delivery() == Delivery.RELIABLE;
        EventResult result = interest.events.stage(target, actor, reliable, payloads.encode(event));
        if (result == EventResult.QUEUED && actor != NO_ACTOR) {
            live.flag(Handles.slot(actor), Slots.EVENTFUL | Slots.URGENT);
        }
        return result;
    }

    private void check() {
        assert thread.isCurrent();
        live.requireOpen();
    }
}
