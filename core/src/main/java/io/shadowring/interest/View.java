package io.shadowring.interest;

import io.shadowring.offheap.Bitset;
import io.shadowring.offheap.Pool;
import io.shadowring.store.ActorFormat;

/**
 * One connection's relation to each slot, at a bit per slot for each kind of exception it has ever had. The game thread
 * keeps one, and the connection's sender keeps a copy.
 */
public final class View {
    /** It sees the actor if the actor is common, and with no standing. */
    public static final int FOLLOWS = 0;
    /** The bits of a relation that are its access; only set along with {@link #SEES}. */
    public static final int ACCESS = ActorFormat.OWNER | ActorFormat.MEMBER;
    /** It sees the actor, common or not. */
    public static final int SEES = 4;
    /** It does not see the actor, common or not. */
    public static final int HIDDEN = 8;

    public final Bitset sees;
    public final Bitset hidden;

    private final Bitset owner;
    private final Bitset member;

    public View(Pool pool, int slots) {
        sees = new Bitset(pool, slots);
        hidden = new Bitset(pool, slots);
        owner = new Bitset(pool, slots);
        member = new Bitset(pool, slots);
    }

    public int get(int slot) {
        if (sees.get(slot)) {
            return getSeen(slot);
        }
        return hidden.get(slot) ? HIDDEN : FOLLOWS;
    }

    /** Whether its access to any slot is that of an owner or a member. */
    public boolean hasStanding() {
        return !owner.isEmpty() || !member.isEmpty();
    }

    /** The relation to a slot that is known to be in {@link #sees}. */
    public int getSeen(int slot) {
        return SEES
                | (owner.getSparse(slot) ? ActorFormat.OWNER : 0)
                | (member.getSparse(slot) ? ActorFormat.MEMBER : 0);
    }

    public void set(int slot, int relation) {
        sees.set(slot, (relation & SEES) != 0);
        hidden.set(slot, (relation & HIDDEN) != 0);
        owner.set(slot, (relation & ActorFormat.OWNER) != 0);
        member.set(slot, (relation & ActorFormat.MEMBER) != 0);
    }

    public void copyFrom(View source) {
        sees.copyFrom(source.sees);
        hidden.copyFrom(source.hidden);
        owner.copyFrom(source.owner);
        member.copyFrom(source.member);
    }

    void release() {
        sees.release();
        hidden.release();
        owner.release();
        member.release();
    }
}
