package io.shadowring.send;

import io.shadowring.interest.View;
import io.shadowring.offheap.Bitset;
import io.shadowring.offheap.LongList;
import io.shadowring.offheap.Pool;
import io.shadowring.store.Slots;
import io.shadowring.store.Store;

/**
 * What is due in one pass: shared packets that can go as they are, and slots that need a place in packets of the
 * connection's own. It works over bitsets, and never visits an actor that has nothing to send. A sender owns it.
 */
final class Candidates {

    /** The runs of packets of {@link #broadcast} to send, each as its first index and the one after its last. */
    final LongList shared;

    /** Slots with a cursor whose record in a shared packet serves them too, ascending. */
    final LongList riders;

    Broadcast broadcast;

    private final Store store;
    private final Records records;

    private final int packetSize;
    /** The slots for the connection's own packets, but for those that {@link #seenChanges} stands for. */
    final Bitset slots;

    private final Bitset scratch;
    private final Bitset none;
    /** Those of these that the connection sees are due too. They are most of its slots, and so are never copied. */
    private Bitset seenChanges;

    private final Broadcasts broadcasts;
    private ChangesSince changes;
    private long sharedBytes;
    private long commonBytes;
    /** The records in the shared packets that the connection has an exception to. */
    private int unshared;

    Candidates(Store store, Pool pool, Records records, Broadcasts broadcasts, int packetSize) {
        this.store = store;
        this.records = records;
        this.broadcasts = broadcasts;
        this.packetSize = packetSize;
        slots = new Bitset(pool, store.slots.capacity());
        scratch = new Bitset(pool, store.slots.capacity());
        none = new Bitset(pool, store.slots.capacity());
        seenChanges = none;
        shared = new LongList(pool);
        riders = new LongList(pool);
        broadcast = broadcasts.any();
        changes = new ChangesSince(store, pool);
    }

    /** No more than this goes in the shared packets. */
    long sharedBytes() {
        return sharedBytes;
    }

    /** Whether at least half of this many slots are there because their shared packets cannot go as they are. */
    boolean isMostlyUnshared(int count) {
        return 2 * unshared >= count;
    }

    ChangesSince changes() {
        return changes;
    }

    /** What would go in the shared packets if the connection had no exceptions. */
    long commonBytes() {
        return commonBytes;
    }

    /** Finds what is due, taking no account of changes in a connection's first pass. */
    void find(Peer peer, Basis basis, boolean first, Bitset lost) {
        slots.clear();
        shared.clear();
        riders.clear();
        sharedBytes = 0;
        commonBytes = 0;
        unshared = 0;
        seenChanges = none;
        if (!first) {
            changes = broadcasts.changes(peer.lastPass, basis.tick);

            if (!records.isMetered() && peer.mayShare() && !changes.common.isEmpty()) {
                findShared(peer, basis);
            } else {
                slots.or(changes.common);
            }
            slots.or(changes.unshared);
            slots.andNot(peer.view.sees);
            slots.andNot(peer.view.hidden);
            findOwn(peer);
            slots.andNot(peer.backlog.slots);
        }
        slots.or(peer.cursors.pending);
        slots.or(lost);
        for (int i = 0; i < riders.size(); i++) {
            slots.clear((int) riders.get(i));
        }
    }

    /** Lists the slots for the connection's own packets. */
    void list(Peer peer, LongList list) {
        peer.seen.list(seenChanges, slots, list);
        int last = shared.size() == 0 ? -1 : (int) shared.get(shared.size() - 1) - 1;
        if (last >= 0 && list.size() > 0 && 2 * broadcast.length(last) < packetSize) {
            // A few records of its own should not double a small world's packets.
            unshare(last, last + 1);
            shared.set(shared.size() - 1, last);
            shared.truncate(shared.get(shared.size() - 2) == last ? shared.size() - 2 : shared.size());
            peer.seen.list(seenChanges, slots, list);
        }
    }

    /** Turns all the shared packets into slots, and lists the slots again. */
    void unshare(Peer peer, LongList list) {
        for (int i = 0; i < shared.size(); i += 2) {
            unshare((int) shared.get(i), (int) shared.get(i + 1));
        }
        shared.clear();
        list(peer, list);
    }

    private void unshare(int from, int to) {
        slots.orRange(changes.common, broadcast.firstSlot(from), broadcast.lastSlot(to - 1));
        sharedBytes -= broadcast.bytes(from, to);
    }

    private void share(int from, int to) {
        if (from < to) {
            shared.add(from);
            shared.add(to);
            sharedBytes += broadcast.bytes(from, to);
        }
    }

    private void findShared(Peer peer, Basis basis) {
        Broadcast wide = peer.holds.isExact(peer.horizon) ? null : broadcasts.wide(peer, basis.tick);
        broadcast = wide != null ? wide : broadcasts.of(peer.lastPass, basis);
        commonBytes = broadcast.bytes();
        scratch.clear();
        scratch.orBoth(changes.common, peer.cursors.behind);
        peer.cursors.readAhead(scratch);
        scratch.orBoth(changes.common, peer.view.sees);
        scratch.orBoth(changes.common, peer.backlog.slots);
        int exception = scratch.next(0);
        int run = 0;
        for (int packet = 0; exception >= 0 && packet < broadcast.count(); packet++) {
            int last = broadcast.lastSlot(packet);
            int ridersBefore = riders.size();
            for (;
                    exception >= 0
                            && exception <= last
                            && exception >= broadcast.firstSlot(packet)
                            && canRide(peer, exception);
                    exception = scratch.next(exception + 1)) {
                riders.add(exception);
            }
            if (exception >= 0 && exception <= last) {
                riders.truncate(ridersBefore);
                slots.orRange(changes.common, broadcast.firstSlot(packet), last);
                unshared += broadcast.lastIndex(packet) - broadcast.firstIndex(packet) + 1;
                exception = scratch.next(last + 1);
                share(run, packet);
                run = packet + 1;
            }
        }
        share(run, broadcast.count());
        for (int i = 0; i < broadcast.leftOut.size(); i++) {
            slots.set((int) broadcast.leftOut.get(i));
        }
    }

    /**
     * An absolute record suits a cursor whose baseline is no older than its own. So does any record of an actor that has only
     * moved since both.
     */
    private boolean canRide(Peer peer, int slot) {
        long cursor = peer.view.sees.get(slot) ? 0 : peer.cursors.find(slot);
        long entry = store.slots.entry(slot);
        if (cursor == 0 || Cursors.lane(cursor) >= 0 || (Slots.committedFlags(entry) & Slots.COMMON) == 0) {
            return false;
        }
        Basis basis = broadcast.basis;
        long own = Cursors.baseline(cursor, peer.horizon);
        boolean covered = basis.lag == 0 && own >= basis.baseline && broadcast.leftOut.size() == 0;
        return (covered || store.format(entry).moveAfter(entry, Math.min(basis.baseline, own)) != 0)
                && Slots.validate(entry, basis.tick);
    }

    private void findOwn(Peer peer) {
        if (peer.backlog.size() == 0) {
            seenChanges = changes.open;
        } else {
            slots.orBoth(changes.open, peer.view.sees);
        }
        if (!changes.uncertain.isEmpty()) {
            scratch.clear();
            scratch.orBoth(changes.uncertain, peer.view.sees);
            for (int slot = scratch.next(0); slot >= 0; slot = scratch.next(slot + 1)) {
                if (!changes.open.get(slot)
                        && records.mayHaveChanged(slot, peer.view.get(slot) & View.ACCESS, peer.lastPass)) {
                    slots.set(slot);
                }
            }
        }
    }
}
