package io.shadowring.send;

import io.shadowring.interest.View;
import io.shadowring.offheap.Bitset;
import io.shadowring.offheap.LongList;
import io.shadowring.offheap.Pool;
import io.shadowring.offheap.Prefetch;
import io.shadowring.store.Slots;
import io.shadowring.store.Store;

/** The records that one pass sends in packets of the connection's own, chosen within its budget. A sender owns it. */
final class Plan {
    /** The actor's last record is still on its way in fragments. */
    static final long FROZEN = -4;
    /** It has no cursor and only moved, so it is packed by {@link Moves}. */
    static final long MOVE = -5;

    /** With more slots in use than this, their records and shadows are unlikely to be in the cache. */
    private static final int CACHED_SLOTS = 1 << 14;

    private final Store store;
    private final Records records;
    private final PacketBuilder builder;
    private final Moves moves;
    private final Urgency urgency;
    /** The slots, ascending. */
    private final LongList slots;
    /** The record of each, shifted up by a bit for whether it has a cursor. */
    private final LongList entries;

    private final Bitset behind;

    private final LongList ranked;
    private long tick;
    private int span;
    private boolean direct = true;
    private long bits;
    private long longest;
    private int highestSlot;
    private int count;
    private int lanes;

    Plan(Store store, Pool pool, Records records, PacketBuilder builder, Moves moves, Urgency urgency) {
        this.moves = moves;
        this.store = store;
        this.records = records;
        this.builder = builder;
        this.urgency = urgency;
        slots = new LongList(pool);
        entries = new LongList(pool);
        behind = new Bitset(pool, store.slots.capacity());
        ranked = new LongList(pool);
    }

    /** Whether moves may bypass the records, and with them a meter. */
    void allowMoves(boolean allowed) {
        direct = allowed;
    }

    int size() {
        return entries.size();
    }

    /** Whether every entry is a record or a removal that goes in a packet. */
    boolean isAllPacked() {
        return count == entries.size();
    }

    int slot(int index) {
        return (int) slots.get(index);
    }

    boolean hasCursor(int index) {
        return (entries.get(index) & 1) != 0;
    }

    /** A record, a removal, {@link Records#OVERTAKEN}, {@link #FROZEN} or {@link #MOVE}. */
    long record(int index) {
        return entries.get(index) >> 1;
    }

    /** Plans all that is due if it fits in the budget, and otherwise the most urgent, putting off the rest. The first record
     * may overdraw a budget that is above zero, or a large one would starve. */
    void make(Peer peer, Candidates due, long now, int peerSpan, long budget, long joinBudget) {
        tick = now;
        span = peerSpan;
        boolean joining = peer.backlog.size() > 0;
        long kept = joining ? Math.min(joinBudget, budget / 4) : 0;
        boolean fits = takeAll(peer, due.slots, budget - kept - due.sharedBytes());
        if (fits && !joining) {
            return;
        }
        ranked.clear();
        if (!fits) {
            due.unshareFrom(0);
            rank(peer, due.slots);
            due.slots.clear();
            restart(peer);
        }
        choose(peer, due.slots, budget - due.sharedBytes(), joinBudget, budget > 0 && due.shared.size() == 0);
        takeAll(peer, due.slots, Long.MAX_VALUE);
    }

    /** Lists every slot, giving up as soon as they are plainly too many. */
    private boolean takeAll(Peer peer, Bitset due, long budget) {
        due.listInto(slots);
        behind.clear();
        behind.orBoth(due, peer.cursors.behind);
        peer.cursors.readAhead(behind);
        take(peer, budget, direct);
        if (direct && entries.size() > 0 && !store.validateNoCommitAfter(tick)) {
            take(peer, budget, false);
        }
        return entries.size() == slots.size()
                && lanes >= 0
                && builder.mostBytes(count, bits, longest, highestSlot) <= budget;
    }

    private void take(Peer peer, long budget, boolean withMoves) {
        restart(peer);
        for (int from = 0; from < slots.size() && bits / Byte.SIZE <= budget; from += Prefetch.BATCH) {
            int to = Math.min(slots.size(), from + Prefetch.BATCH);
            if (store.slots.used() > CACHED_SLOTS) {
                moves.readAhead(slots, from, to);
            }
            for (int i = from; i < to; i++) {
                i = withMoves ? takeMoves(peer, i, to) : i;
                if (i < to) {
                    takeRecord(peer, (int) slots.get(i));
                }
            }
        }
    }

    /** Takes slots for as long as they are moves, and returns the index at which it stopped. */
    private int takeMoves(Peer peer, int from, int to) {
        long sum = 0;
        long most = longest;
        int i = from;
        for (; i < to; i++) {
            int slot = (int) slots.get(i);
            // With no cursor, a slot is due only if it is seen, or has changed in the common view.
            long length = behind.get(slot)
                    ? 0
                    : moves.bits(slot, peer.view.sees.get(slot) ? Slots.PRESENT : Slots.COMMON, peer.horizon);
            if (length == 0) {
                break;
            }
            entries.add(MOVE << 1);
            sum += length;
            most = length > most ? length : most;
        }
        bits += sum;
        longest = most;
        count += i - from;
        highestSlot = i > from ? (int) slots.get(i - 1) : highestSlot;
        return i;
    }

    /** Turns the moves from an index on into validated records, once a commit has begun. They keep their lengths. */
    void resolveMoves(Peer peer, int from) {
        for (int i = from; i < size(); i++) {
            if (record(i) == MOVE) {
                long record = resolve(peer, slot(i), 0);
                entries.set(i, record << 1);
                if (record == Records.OVERTAKEN) {
                    peer.defer(slot(i), tick);
                }
            }
        }
    }

    private void takeRecord(Peer peer, int slot) {
        long cursor = behind.get(slot) ? peer.cursors.find(slot) : 0;
        long record = resolve(peer, slot, cursor);
        record = record == Records.LEFT ? records.pinLeft(slot) : record;
        entries.add(record << 1 | (cursor == 0 ? 0 : 1));
        count(slot, record);
    }

    private void rank(Peer peer, Bitset due) {
        long viewpoint = peer.viewer.viewpoint();
        for (int slot = due.next(0); slot >= 0; slot = due.next(slot + 1)) {
            // A removal's turn must not depend on an actor that the connection does not see.
            float weight = isVisible(peer, slot) ? urgency.weight(store, slot, viewpoint) : 1;
            ranked.add(Urgency.key(weight * (float) peer.cursors.waited(slot, tick), slot));
        }
        ranked.heapify();
    }

    /** Adds the most urgent of the ranked slots and the backlog to {@code chosen}, until one does not fit. */
    private void choose(Peer peer, Bitset chosen, long budget, long joinBudget, boolean mayOverdraw) {
        long joinBits = 0;
        while (true) {
            long joiner = joinBits / Byte.SIZE < joinBudget ? peer.backlog.peek(tick) : -1;
            long key = Math.max(joiner, ranked.size() == 0 ? -1 : ranked.get(0));
            if (key < 0) {
                break;
            }
            int slot = Urgency.slot(key);
            long record = key == joiner
                    ? records.resolve(slot, peer.view.get(slot), Cursors.NO_BASELINE, 0)
                    : resolve(peer, slot, peer.cursors.find(slot));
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
            } else {
                chosen.set(slot);
                count(slot, record);
            }
        }
        for (int i = 0; i < ranked.size(); i++) {
            int slot = Urgency.slot(ranked.get(i));
            thawIfGone(peer, slot, peer.cursors.find(slot));
            peer.defer(slot, tick);
        }
    }

    private long resolve(Peer peer, int slot, long cursor) {
        int relation = peer.view.get(slot);
        if (cursor == 0) {
            return records.resolve(slot, relation, peer.horizon, span);
        }
        if (thawIfGone(peer, slot, cursor)) {
            return FROZEN;
        }
        long record = records.resolve(slot, relation, Cursors.baseline(cursor, peer.horizon), 0);
        if (Records.isRemoval(record) && Cursors.is(cursor, Cursors.LEFT | Cursors.DESTROYED)) {
            return Cursors.is(cursor, Cursors.LEFT) ? Records.LEFT : Records.DESTROYED;
        }
        return record;
    }

    /** Abandons a frozen record whose actor has left the slot or the view, and returns whether one remains. */
    private boolean thawIfGone(Peer peer, int slot, long cursor) {
        if (cursor == 0 || Cursors.lane(cursor) < 0) {
            return false;
        }
        long frozenTick = peer.transfers.frozenTick(Cursors.lane(cursor));
        if (isVisible(peer, slot) && Slots.since(store.slots.entry(slot)) <= frozenTick) {
            return true;
        }
        peer.thaw(cursor);
        return false;
    }

    private boolean isVisible(Peer peer, int slot) {
        int relation = peer.view.get(slot);
        return relation == View.FOLLOWS
                ? (Slots.committedFlags(store.slots.entry(slot)) & Slots.COMMON) != 0
                : relation != View.HIDDEN;
    }

    private void restart(Peer peer) {
        entries.clear();
        bits = 0;
        longest = 0;
        highestSlot = 0;
        count = 0;
        lanes = peer.transfers.freeLanes();
    }

    private void count(int slot, long record) {
        if (builder.isOversize(records.bits(record))) {
            lanes--;
        } else if (record > Records.OVERTAKEN) {
            bits += records.bits(record);
            longest = Math.max(longest, records.bits(record));
            highestSlot = Math.max(highestSlot, slot);
            count++;
        }
    }

    private long mostBytesWith(int slot, long moreBits) {
        return builder.mostBytes(count + 1, bits + moreBits, Math.max(longest, moreBits), Math.max(highestSlot, slot));
    }
}
