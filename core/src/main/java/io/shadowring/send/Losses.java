package io.shadowring.send;

import io.shadowring.Counter;
import io.shadowring.offheap.Bitset;
import io.shadowring.offheap.Pool;
import io.shadowring.store.Store;

/**
 * Turns the packets that a pass gives up into repairs. Each actor in them gets a cursor, which costs the fewest bytes; but
 * a connection that can take the {@linkplain Broadcasts#wide wide broadcast} {@linkplain Holds holds its horizon} instead,
 * which costs no work per actor and keeps its packets shared. A sender owns it.
 */
final class Losses {
    /** The slots to repair in this pass without cursors. */
    final Bitset slots;

    private final Store store;
    private final Broadcasts broadcasts;
    private final Bitset carried;
    private final Bitset behind;
    private long floor;

    Losses(Store store, Pool pool, Broadcasts broadcasts) {
        this.store = store;
        this.broadcasts = broadcasts;
        slots = new Bitset(pool, store.slots.capacity());
        carried = new Bitset(pool, store.slots.capacity());
        behind = new Bitset(pool, store.slots.capacity());
    }

    /** Gives up a connection's overdue packets, and moves its horizon. */
    void find(Peer peer, long tick) {
        slots.clear();
        floor = Holds.NONE;
        peer.advance(tick, this);
    }

    /** The tick after which {@link #slots} have changes to repair, or {@link Holds#NONE}. */
    long floor() {
        return floor;
    }

    /** Repairs the packet at an index in a flight, whose floor the horizon must not have passed. */
    void repair(Peer peer, long flight, int packet, long now) {
        peer.viewer.counters.add(Counter.PACKETS_LOST, 1);
        listCarried(peer, flight, packet);
        if (!carried.isEmpty() && mayHold(peer, flight, now)) {
            floor = Math.min(floor, InFlight.floor(flight));
            peer.holds.noteRepair(now);
            behind.clear();
            behind.orBoth(carried, peer.cursors.behind);
            carried.andNot(behind);
            slots.or(carried);
            lose(peer, behind, InFlight.tick(flight));
        } else {
            lose(peer, carried, InFlight.tick(flight));
        }
    }

    /** The repair must be acknowledged while the wide broadcast still reaches back to the floor. */
    private boolean mayHold(Peer peer, long flight, long now) {
        return peer.holds.mostlyCommon
                && now - InFlight.floor(flight) + peer.roundTrip.overtakenAfter() < Broadcasts.WIDE_TICKS
                && broadcasts.wide(peer, now) != null;
    }

    private void listCarried(Peer peer, long flight, int packet) {
        carried.clear();
        for (int i = 0; i < InFlight.noteCount(flight); i++) {
            long note = peer.inFlight.note(flight, packet, i);
            if (note == InFlight.BLANK) {
                continue;
            }
            switch (InFlight.kind(note)) {
                case InFlight.FRAGMENT -> peer.transfers.lose(note);
                case InFlight.RANGE -> listRange(peer, flight, InFlight.first(note), InFlight.second(note));
                default -> carried.set(InFlight.first(note));
            }
        }
    }

    private void listRange(Peer peer, long flight, int first, int last) {
        if (!ChangesSince.commonInRange(store, InFlight.lastPass(flight), InFlight.tick(flight), first, last, behind)) {
            // The guess must not depend on when a hidden actor changed.
            behind.orRange(peer.view.hidden, first, last);
            behind.orRange(peer.view.sees, first, last);
        }
        behind.andNot(peer.backlog.slots);
        carried.or(behind);
    }

    private static void lose(Peer peer, Bitset lost, long tick) {
        peer.cursors.readAhead(lost);
        for (int slot = lost.next(0); slot >= 0; slot = lost.next(slot + 1)) {
            peer.cursors.lose(slot, tick, peer.horizon);
        }
    }
}
