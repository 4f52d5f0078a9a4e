package io.shadowring.send;

import io.shadowring.interest.RelationLog;
import io.shadowring.interest.View;
import io.shadowring.offheap.Bitset;
import io.shadowring.offheap.Pool;
import io.shadowring.offheap.Prefetch;
import io.shadowring.store.Slots;
import io.shadowring.store.Store;

/** Brings a connection's view up to a tick, and starts over each actor whose relation changed. A sender owns it. */
final class RelationSync {
    private final Store store;
    private final Urgency urgency;
    private final View copy;
    private final Bitset involved;
    private final Prefetch prefetch = new Prefetch();

    RelationSync(Store store, Pool pool, Urgency urgency) {
        this.store = store;
        this.urgency = urgency;
        copy = new View(pool, store.slots.capacity());
        involved = new Bitset(pool, store.slots.capacity());
    }

    /** Returns false, having changed nothing, if it needs the whole view and a later commit is changing that. */
    boolean sync(Peer peer, long tick) {
        RelationLog log = peer.viewer.log;
        if (!peer.isNew() && log.overflowTick() <= peer.lastPass) {
            long touched = 0;
            for (int i = 0, waiting = Math.min(log.waiting(), Prefetch.BATCH); i < waiting; i++) {
                int slot = RelationLog.slot(log.peek(i));
                touched += peer.view.sees.touch(slot) + peer.cursors.touchAll(slot);
            }
            prefetch.keep(touched);
            while (log.hasNext(tick)) {
                replay(peer, log.next(), tick);
            }
            return true;
        }
        copy.copyFrom(peer.viewer.view);
        involved.copyFrom(log.missed);
        if (!log.validate(tick)) {
            return false;
        }
        log.copied(tick);
        while (log.hasNext(tick)) {
            involved.set(RelationLog.slot(log.next()));
        }
        if (peer.isNew()) {
            join(peer, tick);
        } else {
            reconcile(peer, tick);
        }
        return true;
    }

    /** Starts every visible actor over. */
    void restartAll(Peer peer, long tick) {
        involved.clear();
        addVisible(peer, involved);
        for (int slot = involved.next(0); slot >= 0; slot = involved.next(slot + 1)) {
            peer.admit(slot, tick);
            restart(peer, slot, tick, Cursors.JOINING);
        }
    }

    private void addVisible(Peer peer, Bitset slots) {
        // A commit in progress may add or remove common slots, but it marks those as changed, so none is missed.
        slots.or(store.common);
        slots.or(peer.view.sees);
        slots.andNot(peer.view.hidden);
    }

    private void join(Peer peer, long tick) {
        peer.view.copyFrom(copy);
        peer.seen.updateAll();

        addVisible(peer, peer.backlog.slots);
        peer.backlog.rank(store, urgency, peer.viewer.viewpoint(), tick);
        peer.join(tick);
    }

    private void replay(Peer peer, long change, long tick) {
        int slot = RelationLog.slot(change);
        peer.revealTick = peer.view.hidden.get(slot) ? tick : peer.revealTick;
        peer.view.set(slot, (int) change);
        peer.seen.update(slot);
        // Hiding a slot that was empty needs no record, unless the removal of its last tenant is still to be sent.
        boolean skippedTicks = tick - RelationLog.age(change, tick) - 1 > peer.lastPass;
        if ((change & RelationLog.IS_VISIBLE) != 0) {
            restart(peer, slot, tick, 0);
        } else if ((change & RelationLog.WAS_VISIBLE) != 0) {
            restart(peer, slot, tick, (change & RelationLog.DESTROYED) != 0 ? Cursors.DESTROYED : Cursors.LEFT);
        } else if (skippedTicks && (change & View.HIDDEN) != 0) {
            restart(peer, slot, tick, Cursors.LEFT);
        }
    }

    /** Even a relation that ends as it began starts over, or its next record would name what changed while it was hidden. */
    private void reconcile(Peer peer, long tick) {
        peer.revealTick = tick;
        for (int slot = involved.next(0); slot >= 0; slot = involved.next(slot + 1)) {
            int relation = copy.get(slot);
            int flags = Slots.committedFlags(store.slots.entry(slot));
            boolean gone = (flags & (Slots.PRESENT | Slots.LINGERING)) != Slots.PRESENT && relation != View.HIDDEN;
            peer.view.set(slot, relation);
            peer.seen.update(slot);
            restart(peer, slot, tick, gone ? Cursors.DESTROYED : Cursors.LEFT);
        }
    }

    private static void restart(Peer peer, int slot, long tick, int cause) {
        if (!peer.backlog.slots.get(slot)) {
            peer.thaw(peer.cursors.find(slot));
            peer.cursors.restart(slot, tick, cause);
        }
    }
}
