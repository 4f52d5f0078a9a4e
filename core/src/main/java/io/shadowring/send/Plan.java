package io.shadowring.send;

import io.shadowring.offheap.Bitset;
import io.shadowring.offheap.LongList;
import io.shadowring.offheap.Pool;
import io.shadowring.offheap.Prefetch;
import io.shadowring.store.Store;

/** What one pass sends in packets of the connection's own, chosen within its budget. A sender owns it. */
final class Plan {
    private static final int SWAMPED_BYTES = 32;

    /** All that is due, if that fits. */
    final OwnBatch all;
    /** Otherwise the most urgent of it; and in either case, of a joiner's backlog. */
    final OwnBatch chosen;

    private final Store store;
    private final Records records;
    private final PacketBuilder builder;
    private final Urgency urgency;
    private final Basis basis;
    private final Basis noBaseline = new Basis();
    private final ReadyTable table;
    private final LongList ranked;
    private final Bitset taken;
    private final Prefetch prefetch = new Prefetch();
    private long bits;
    private long longest;
    private int highestSlot;
    private int count;

    Plan(Store store, Pool pool, Records records, PacketBuilder builder, Urgency urgency, Basis basis) {
        this.store = store;
        this.records = records;
        this.builder = builder;
        this.urgency = urgency;
        this.basis = basis;
        all = new OwnBatch(store, pool, records, builder, basis);
        chosen = new OwnBatch(store, pool, records, builder, basis);
        table = new ReadyTable(store, pool, records, builder);
        ranked = new LongList(pool);
        taken = new Bitset(pool, store.slots.capacity());
    }

    /**
     * Packs all that is due if it fits in the budget, and otherwise the most urgent, putting off the rest. The first record
     * may overdraw a budget that is above zero, or a large one would starve.
     */
    void make(Peer peer, Candidates due, long budget, long joinBudget) {
        due.list(peer, all.slots);
        boolean joining = peer.backlog.size() > 0;
        long kept = joining ? Math.min(joinBudget, budget / 4) : 0;
        // With this many put off already, packing them all would be work thrown away.
        boolean swamped = peer.putOff > budget / SWAMPED_BYTES;
        boolean fits =
                !swamped && all.pack(peer, due.slots, budget - kept - due.sharedBytes(), readyFromShared(peer, due));
        peer.putOff = 0;
        chosen.clear();
        if (!fits || joining) {
            ranked.clear();
            if (!fits) {
                all.clear();
                due.unshare(peer, all.slots);
                rank(peer, all.slots);
            }
            taken.clear();
            long spent = due.sharedBytes() + all.bytes();
            choose(peer, budget - spent, joinBudget, budget > 0 && spent == 0);
            taken.listInto(chosen.slots);
            chosen.pack(peer, taken, Long.MAX_VALUE, false);
            chosen.settle(peer);
        }
        all.settle(peer);
    }

    /** Readies all that is due from what the sender has found for other connections, if it can. */
    private boolean readyFromShared(Peer peer, Candidates due) {
        if (all.slots.size() == 0 || records.isMetered()) {
            return false;
        }
        if (due.isMostlyUnshared(all.slots.size()) && due.broadcast.basis.isSame(basis)) {
            all.copyReady(due.broadcast);
            return true;
        }
        return due.slots.isEmpty() && table.ready(all.slots, due.changes(), peer.lastPass, basis);
    }

    private void rank(Peer peer, LongList due) {
        long viewpoint = peer.viewer.viewpoint();
        for (int i = 0; i < due.size(); i++) {
            if (i % Prefetch.BATCH == 0) {
                readAhead(peer, due, i, Math.min(due.size(), i + Prefetch.BATCH));
            }
            int slot = (int) due.get(i);
            // A removal's turn must not depend on an actor that the connection does not see.
            float weight = chosen.isVisible(peer, slot) ? urgency.weight(store, slot, viewpoint) : 1;
            ranked.add(Urgency.key(weight * (float) peer.cursors.waited(slot, basis.tick), slot));
        }
        ranked.heapify();
    }

    private void readAhead(Peer peer, LongList due, int from, int to) {
        long touched = 0;
        for (int i = from; i < to; i++) {
            touched += peer.cursors.touch((int) due.get(i)) + store.touchShadow((int) due.get(i));
        }
        prefetch.keep(touched);
    }

    /** Adds the most urgent of the ranked slots and the backlog to {@link #taken}, until one does not fit. */
    private void choose(Peer peer, long budget, long joinBudget, boolean mayOverdraw) {
        long tick = basis.tick;
        noBaseline.set(tick, Cursors.NO_BASELINE, 0, 0);
        bits = 0;
        longest = 0;
        highestSlot = 0;
        count = 0;
        int lanes = peer.transfers.freeLanes() - all.oversize();
        long joinBits = 0;
        while (true) {
            long joiner = joinBits / Byte.SIZE < joinBudget ? peer.backlog.peek(tick) : -1;
            long key = Math.max(joiner, ranked.size() == 0 ? -1 : ranked.get(0));
            if (key < 0) {
                break;
            }
            int slot = Urgency.slot(key);
            long record = key == joiner
                    ? records.resolve(slot, peer.view.get(slot), noBaseline)
                    : chosen.resolve(peer, slot, peer.cursors.find(slot));
            boolean oversize = builder.isOversize(records.bits(record));
            if (!oversize && (count > 0 || !mayOverdraw) && mostBytesWith(slot, records.bits(record)) > budget) {
                break;
            }
            if (key != joiner) {
                ranked.takeLargest();
            } else if (Records.isRemoval(record)) {
                peer.backlog.remove(slot);
                continue;
            } else {
                peer.admit(slot, tick);
                joinBits += records.bits(record) + Short.SIZE;
            }
            if (oversize && lanes == 0) {
                peer.defer(slot, tick);
                continue;
            }
            taken.set(slot);
            if (oversize) {
                lanes--;
            } else if (record > Records.OVERTAKEN) {
                count(slot, records.bits(record));
            }
        }
        peer.putOff = ranked.size();
        for (int i = 0; i < ranked.size(); i++) {
            int slot = Urgency.slot(ranked.get(i));
            chosen.thawIfGone(peer, slot, peer.cursors.find(slot));
            peer.defer(slot, tick);
        }
    }

    private void count(int slot, long moreBits) {
        bits += moreBits;
        longest = Math.max(longest, moreBits);
        highestSlot = Math.max(highestSlot, slot);
        count++;
    }

    private long mostBytesWith(int slot, long moreBits) {
        return builder.mostBytes(count + 1, bits + moreBits, Math.max(longest, moreBits), Math.max(highestSlot, slot));
    }
}
