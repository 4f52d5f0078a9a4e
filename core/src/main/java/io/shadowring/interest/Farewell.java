package io.shadowring.interest;

import io.shadowring.event.EventRing;

/**
 * What a viewer must take before it loses a despawned actor: the actor's reliable events, and its last state. A client
 * takes an entry of the event stream only once it has the actor's state of that entry's tick. So if the last event is
 * older than the despawn, a <em>barrier</em>, an entry with no payload, follows it. The game thread owns it.
 *
 * <p>A wait is a <em>mark</em>: the number of entries that the viewer must have taken, negated while its barrier is still
 * to be queued, or 0 when the wait is over.
 */
final class Farewell {
    private int barriersDue;

    /** The places in the reliable outbox that game code may fill. It could otherwise keep a barrier out for ever. */
    int room(EventRing outbox) {
        return outbox.room() - barriersDue;
    }

    /** The mark for an actor that the commit of a tick despawns. */
    long begin(EventRing outbox, long actor, long tick) {
        long end = outbox.endOf(actor);
        if (end == 0 || outbox.tickAt(end - 1) == tick) {
            return end;
        }
        barriersDue++;
        return -end;
    }

    /** The mark as of the commit of a tick, after that commit's events have been queued. */
    long advance(EventRing outbox, long mark, long actor, long tick) {
        if (mark > 0) {
            return outbox.head() < mark ? mark : 0;
        }
        // In a busy outbox a barrier waits for its event's place, so that a burst of despawns cannot overflow it.
        boolean fits = outbox.head() >= -mark || 2 * outbox.room() > outbox.capacity();
        if (!fits || !outbox.offerBarrier(tick, actor)) {
            return mark;
        }
        barriersDue--;
        return outbox.tail();
    }
}
