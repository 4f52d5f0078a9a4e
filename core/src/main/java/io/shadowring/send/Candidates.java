package io.shadowring.send;

import io.shadowring.interest.View;
import io.shadowring.offheap.Bitset;
import io.shadowring.offheap.LongList;
import io.shadowring.offheap.Pool;
import io.shadowring.store.Slots;
import io.shadowring.store.Store;
import io.shadowring.wire.Packets;

/**
 * What is due in one pass: shared packets that can go as they are, and slots that need a place in packets of the
 * connection's own. It works over bitsets, and never visits an actor that has nothing to send. A sender owns it.
 */
final class Candidates {
    private static final int BROADCASTS = 32;
    private static final int CHANGE_COPIES = 4;

    final Bitset slots;
    /** The indices of the packets of {@link #broadcast} to send. */
    final LongList shared;

    /** Slots with a cursor whose record in a shared packet serves them too, ascending. */
    final LongList riders;

    Broadcast broadcast;

    private final Store store;
    private final Records records;

    private final int packetSize;
    private final Bitset scratch;
    private final Broadcast[] broadcasts = new Broadcast[BROADCASTS];
    private final ChangesSince[] copies = new ChangesSince[CHANGE_COPIES];
    private ChangesSince changes;
    private int nextBroadcast;
    private int nextCopy;
    private long sharedBytes;

    Candidates(Store store, Pool pool, Records records, PacketBuilder builder, Moves moves, int packetSize) {
        this.store = store;
        this.records = records;
        riders = new LongList(pool);

        this.packetSize = packetSize;
        slots = new Bitset(pool, store.slots.capacity());
        scratch = new Bitset(pool, store.slots.capacity());
        shared = new LongList(pool);
        LongList listed = new LongList(pool);
        for (int i = 0; i < BROADCASTS; i++) {
            broadcasts[i] = new Broadcast(store, pool, records, builder, moves, listed);
        }
        for (int i = 0; i < CHANGE_COPIES; i++) {
            copies[i] = new ChangesSince(store, pool);
        }
        broadcast = broadcasts[0];
        changes = copies[0];
    }

    void startTick() {
        nextBroadcast = 0;
    }

    /** No more than this goes in the shared packets. */
    long sharedBytes() {
        return sharedBytes;
    }

    /** Gives up the connection's overdue packets. */
    void advance(Peer peer, long tick) {
        peer.advance(tick, scratch, changes);
    }

    /** Finds what is due, taking no account of changes in a connection's first pass. */
    void find(Peer peer, long tick, int span, boolean first, boolean share) {
        slots.clear();
        shared.clear();
        riders.clear();
        sharedBytes = 0;
        if (!first) {
            loadChanges(peer.lastPass, tick);

            if (share && peer.mayShare() && !changes.common.isEmpty()) {
                findShared(peer, tick, span);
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
        for (int i = 0; i < riders.size(); i++) {
            slots.clear((int) riders.get(i));
        }
        int last = shared.size() - 1;
        if (last >= 0 && !slots.isEmpty() && 2 * broadcast.length((int) shared.get(last)) < packetSize) {
            // A few records of its own should not double a small world's packets.
            unshareFrom(last);
        }
    }

    /** Turns the shared packets from an index on into slots. */
    void unshareFrom(int index) {
        for (int i = index; i < shared.size(); i++) {
            int packet = (int) shared.get(i);
            slots.orRange(changes.common, broadcast.firstSlot(packet), broadcast.lastSlot(packet));
            sharedBytes -= Packets.MAX_HEADER_BYTES + broadcast.length(packet);
        }
        shared.truncate(index);
    }

    private void findShared(Peer peer, long tick, int span) {
        loadBroadcast(peer, tick, span);
        scratch.clear();
        scratch.orBoth(changes.common, peer.cursors.behind);
        peer.cursors.readAhead(scratch);
        scratch.orBoth(changes.common, peer.view.sees);
        scratch.orBoth(changes.common, peer.backlog.slots);
        int exception = scratch.next(0);
        for (int packet = 0; packet < broadcast.count(); packet++) {
            int last = broadcast.lastSlot(packet);
            int ridersBefore = riders.size();
            for (;
                    exception >= 0
                            && exception <= last
                            && exception >= broadcast.firstSlot(packet)
                            && canRide(peer, exception, tick);
                    exception = scratch.next(exception + 1)) {
                riders.add(exception);
            }
            if (exception >= 0 && exception <= last) {
                riders.truncate(ridersBefore);
                slots.orRange(changes.common, broadcast.firstSlot(packet), last);
                exception = scratch.next(last + 1);
            } else {
                shared.add(packet);
                sharedBytes += Packets.MAX_HEADER_BYTES + broadcast.length(packet);
            }
        }
        for (int i = 0; i < broadcast.leftOut.size(); i++) {
            slots.set((int) broadcast.leftOut.get(i));
        }
    }

    /** An actor that has only moved since its own baseline, and since the horizon, has the same record from either. */
    private boolean canRide(Peer peer, int slot, long tick) {
        long cursor = peer.view.sees.get(slot) ? 0 : peer.cursors.find(slot);
        long entry = store.slots.entry(slot);
        return cursor != 0
                && Cursors.lane(cursor) < 0
                && (Slots.committedFlags(entry) & Slots.COMMON) != 0
                && store.format(entry).moveAfter(entry, Math.min(peer.horizon, Cursors.baseline(cursor, peer.horizon)))
                        != 0
                && Slots.validate(entry, tick);
    }

    private void findOwn(Peer peer) {
        slots.orBoth(changes.open, peer.view.sees);
        if (!changes.uncertain.isEmpty()) {
            scratch.clear();
            scratch.orBoth(changes.uncertain, peer.view.sees);
            for (int slot = scratch.next(0); slot >= 0; slot = scratch.next(slot + 1)) {
                if (!slots.get(slot)
                        && records.mayHaveChanged(slot, peer.view.get(slot) & View.ACCESS, peer.lastPass)) {
                    slots.set(slot);
                }
            }
        }
    }

    private void loadChanges(long lastPass, long tick) {
        for (ChangesSince copy : copies) {
            if (copy.holds(lastPass, tick)) {
                changes = copy;
                return;
            }
        }
        changes = copies[nextCopy];
        nextCopy = (nextCopy + 1) % CHANGE_COPIES;
        changes.load(lastPass, tick);
    }

    private void loadBroadcast(Peer peer, long tick, int span) {
        for (int i = 0; i < Math.min(nextBroadcast, BROADCASTS); i++) {
            if (broadcasts[i].isFor(tick, peer, span)) {
                broadcast = broadcasts[i];
                return;
            }
        }
        broadcast = broadcasts[nextBroadcast++ % BROADCASTS];
        broadcast.build(tick, peer, span, changes.common);
    }
}
