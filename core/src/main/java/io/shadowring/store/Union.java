package io.shadowring.store;

import io.shadowring.wire.LayoutFormat;

/** The union of an actor's changelists after some tick. A sender owns one and reuses it. */
public final class Union {
    public final long[] mask = new long[LayoutFormat.MAX_WORDS];
    /** Every starting tick from this one up to {@link #sameUntil} gives the same union. */
    public long sameFrom;
    /** The first starting tick that gives a smaller union. */
    public long sameUntil;
    /** Whether it took in the first entry of a full ring, and with it changes from before the starting tick. */
    public boolean reachedFirst;

    /** Merges the sections that an access may read. Returns false if a commit after {@code now} is changing the actor. */
    public boolean merge(Slots slots, ActorFormat format, int access, long entry, long block, long after, long now) {
        mask[0] = 0;
        for (int word = 1; word < format.row.words; word++) {
            mask[word] = 0;
        }
        sameFrom = Slots.since(entry);
        sameUntil = Long.MAX_VALUE;
        reachedFirst = false;
        boolean valid = true;
        for (ChangelistRing section : format.sections(access)) {
            valid &= section.mergeInto(this, slots, entry, block, after, now);
        }
        return valid;
    }
}
