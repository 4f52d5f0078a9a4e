package io.shadowring.send;

import io.shadowring.interest.View;
import io.shadowring.offheap.BitWriter;
import io.shadowring.offheap.Bitset;
import io.shadowring.offheap.LongList;
import io.shadowring.offheap.Pool;
import io.shadowring.store.Slots;
import io.shadowring.store.Store;
import io.shadowring.wire.Packets;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Packets for one connection alone, and what sending them does to its cursors. A sender owns it. */
final class OwnBatch extends Batch {
    /** In place of a record: the actor's last one is still on its way in fragments. */
    static final long FROZEN = -4;

    /** The index and the record of each slot that needs more than a note, ascending. */
    private final LongList special;

    private final Basis cursorBasis = new Basis();
    private final BitWriter frozen;

    private @Nullable Peer current;
    private @Nullable Bitset unsureSlots;
    private int oversize;
    private int noted;

    OwnBatch(Store store, Pool pool, Records records, PacketBuilder builder, Basis basis) {
        super(store, pool, records, builder, basis);
        special = new LongList(pool);

        frozen = new BitWriter(pool);
    }

    /**
     * Packs the slots, and returns false if they take more than some bytes or need more lanes than are free.
     *
     * @param unsure has every one of them that the connection may not have a relation of its own to
     * @param readied whether they are readied already, as for a connection with no exceptions
     */
    boolean pack(Peer peer, Bitset unsure, long mostBytes, boolean readied) {
        if (slots.size() == 0) {
            clear();
            return mostBytes >= 0;
        }
        current = peer;
        unsureSlots = unsure;
        if (readied) {
            unreadyStanding(peer.view);
            unreadyExceptions(peer);
        } else if (!records.isMetered()) {
            findMoves(unsure);
            unreadyExceptions(peer);
            findRecords(store.isLarge() || !peer.holds.isExact(peer.horizon), mostBytes);
        }
        boolean fits = pack(mostBytes);
        current = null;
        return fits && (oversize == 0 || oversize <= peer.transfers.freeLanes());
    }

    /** The records that are too large for a packet, and will each take a lane. */
    int oversize() {
        return oversize;
    }

    /** The record that a slot would get, a removal, {@link Records#OVERTAKEN} or {@link #FROZEN}. */
    long resolve(Peer peer, int slot, long cursor) {
        int relation = peer.view.get(slot);
        if (thawIfGone(peer, slot, cursor)) {
            return FROZEN;
        }
        long record = records.resolve(slot, relation, basisOf(peer, cursor));
        if (Records.isRemoval(record) && cursor != 0 && Cursors.is(cursor, Cursors.LEFT | Cursors.DESTROYED)) {
            return Cursors.is(cursor, Cursors.LEFT) ? Records.LEFT : Records.DESTROYED;
        }
        return record;
    }

    /** Abandons a frozen record whose actor has left the slot or the view, and returns whether one remains. */
    boolean thawIfGone(Peer peer, int slot, long cursor) {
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

    boolean isVisible(Peer peer, int slot) {
        int relation = peer.view.get(slot);
        return relation == View.FOLLOWS
                ? (Slots.committedFlags(store.slots.entry(slot)) & Slots.COMMON) != 0
                : relation != View.HIDDEN;
    }

    /** Commits the connection to the batch: moves its cursors, puts off what has no record and freezes what is too large. */
    void settle(Peer peer) {
        for (int i = 0; i < special.size(); i += 2) {
            int index = (int) special.get(i);
            long record = special.get(i + 1);
            int slot = slot(index);
            long cursor = peer.cursors.find(slot);
            boolean packed = isPacked(record);
            if (record >= 0 && records.isMetered()) {
                records.measure(record, slot, basisOf(peer, cursor));
            }
            if (record <= Records.OVERTAKEN) {
                peer.defer(slot, basis.tick);
            } else if (!packed) {
                freeze(peer, slot, cursor, record);
            } else if (cursor != 0) {
                peer.cursors.sent(slot, cursor, basis.tick, Records.isRemoval(record));
            }
            slots.set(index, packed && cursor == 0 ? slot : InFlight.BLANK);
            special.set(i + 1, packed && cursor != 0 ? slot : InFlight.BLANK);
        }
    }

    /** Notes what each packet carries, in turn, once the batch is settled. */
    void note(InFlight inFlight, int packet) {
        for (; noted < special.size() && special.get(noted) <= lastIndex(packet); noted += 2) {
            if (special.get(noted + 1) != InFlight.BLANK) {
                inFlight.note(InFlight.CURSOR, (int) special.get(noted + 1), 0);
            }
        }
        inFlight.noteAll(slots, firstIndex(packet), lastIndex(packet) + 1);
    }

    @Override
    void clear() {
        super.clear();
        special.clear();
        oversize = 0;
        noted = 0;
    }

    @Override
    void packRecord(int index, int slot) {
        Peer peer = Objects.requireNonNull(current);
        long cursor = peer.cursors.behind.getSparse(slot) ? peer.cursors.find(slot) : 0;
        long record = resolve(peer, slot, cursor);
        boolean packed = isPacked(record);
        if (packed) {
            add(index, slot, records.kind(record, cursor != 0), basisOf(peer, cursor).lag, record);
        }
        oversize += !packed && record >= 0 ? 1 : 0;
        if (!packed || cursor != 0 || records.isMetered()) {
            special.add(index);
            special.add(record);
        }
    }

    @Override
    long plainRecord(int slot) {
        Peer peer = Objects.requireNonNull(current);
        if (peer.cursors.behind.getSparse(slot)) {
            return Records.OVERTAKEN;
        }
        int relation = Objects.requireNonNull(unsureSlots).get(slot) ? peer.view.get(slot) : peer.view.getSeen(slot);
        long record = records.resolve(slot, relation, basis);
        return isPacked(record) ? record : Records.OVERTAKEN;
    }

    /** Records readied for many connections are for readers who are neither owners nor members. */
    private void unreadyStanding(View view) {
        for (int i = 0, end = view.hasStanding() ? slots.size() : 0; i < end; i++) {
            if (view.getSeen(slot(i)) != View.SEES) {
                unready(i);
            }
        }
    }

    private void unreadyExceptions(Peer peer) {
        if (peer.cursors.behind.isEmpty() && peer.view.hidden.isEmpty()) {
            return;
        }
        long touched = 0;
        for (int i = 0; i < slots.size(); i++) {
            if (peer.cursors.behind.getSparse(slot(i)) || peer.view.hidden.getSparse(slot(i))) {
                unready(i);
                touched += peer.cursors.touch(slot(i));
            }
        }
        prefetch.keep(touched);
    }

    private boolean isPacked(long record) {
        return record > Records.OVERTAKEN && !builder.isOversize(records.bits(record));
    }

    private Basis basisOf(Peer peer, long cursor) {
        return cursor == 0 ? basis : peer.basis(cursorBasis, basis.tick, Cursors.baseline(cursor, peer.horizon));
    }

    /** Starts a transfer of the tick and a state body with one record. */
    private void freeze(Peer peer, int slot, long oldCursor, long record) {
        frozen.rewind(0);
        Packets.putVarint(frozen, basis.tick);
        builder.begin(frozen, basis.lag, basis.span);
        builder.add(
                frozen,
                slot,
                records.kind(record, oldCursor != 0),
                basisOf(peer, oldCursor).lag,
                records.address(record, slot),
                records.bits(record));
        builder.finish(frozen);
        long cursor = peer.cursors.owe(slot, basis.tick, peer.horizon);
        peer.cursors.sent(slot, cursor, basis.tick, false);
        Cursors.setLane(cursor, peer.transfers.start(slot, basis.tick, frozen.at(0), Math.toIntExact(frozen.bytes())));
    }
}
