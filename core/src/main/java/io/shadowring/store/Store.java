package io.shadowring.store;

import io.shadowring.layout.Schema;
import io.shadowring.offheap.Bitset;
import io.shadowring.offheap.Memory;
import io.shadowring.offheap.Pool;
import io.shadowring.wire.LayoutFormat;
import java.lang.invoke.VarHandle;
import java.util.Arrays;

/** The actors of one world and its clock. The game thread writes it; the package's rules say how senders read it. */
public final class Store {
    private static final int CACHED_SLOTS = 1 << 14;

    public final Schema schema;
    public final Pool pool;
    public final Slots slots;
    public final ActorFormat[] formats;
    public final MoveLog moves;
    public final BaselineLog baselines;
    /** The slots that are common now. */
    public final Bitset common;
    /** Slots that entered or left the common view, or changed in it. */
    public final ChangedSets commonChanges;
    /**
     * The same, for the layouts that hide something from their owner. They stay out of shared packets, whose lengths would
     * give the hidden values away.
     */
    public final ChangedSets unsharedChanges;
    /** Actors that changed for whoever sees them. */
    public final ChangedSets openChanges;
    /** Actors that changed for some audiences only. */
    public final ChangedSets restrictedChanges;

    final ColdBlocks colds;

    private volatile float onlyPriority;
    private volatile long tick;
    private volatile long committing;

    public Store(Schema schema, Pool pool, int slotCount, int historyDepth, long initialTick, int firstGeneration) {
        this.schema = schema;
        this.pool = pool;
        slots = new Slots(pool, slotCount, firstGeneration);
        formats = Arrays.stream(LayoutFormat.compile(schema, pool))
                .map(ActorFormat::new)
                .toArray(ActorFormat[]::new);
        colds = new ColdBlocks(pool, slots, historyDepth);
        moves = new MoveLog(pool, slotCount, formats, initialTick);
        baselines = new BaselineLog(this);
        common = new Bitset(pool, slotCount);
        commonChanges = new ChangedSets(pool, slotCount);
        unsharedChanges = new ChangedSets(pool, slotCount);
        openChanges = new ChangedSets(pool, slotCount);
        restrictedChanges = new ChangedSets(pool, slotCount);
        float first = formats.length == 0 ? 1 : formats[0].layout.priority();
        onlyPriority = Arrays.stream(formats).allMatch(format -> format.layout.priority() == first) ? first : Float.NaN;
        tick = initialTick;
        committing = initialTick;
    }

    /** The last published tick. */
    public long tick() {
        return tick;
    }

    /** The tick of the last commit to have started. */
    public long committing() {
        return committing;
    }

    /** Whether the changed sets that this thread has read were still those of the ticks after {@code after}. */
    public boolean validateChangesAfter(long after) {
        VarHandle.acquireFence();
        return committing - after <= ChangedSets.DEPTH;
    }

    /** Whether all committed data that this thread has read is as it was at a published tick. */
    public boolean validateNoCommitAfter(long published) {
        VarHandle.acquireFence();
        return committing == published;
    }

    /** Whether there are too many actors for those that a tick deals with to stay in the cache. */
    public boolean isLarge() {
        return slots.used() > CACHED_SLOTS;
    }

    /** Reads a slot's entries, for a {@link io.shadowring.offheap.Prefetch}. */
    public long touchSlot(int slot) {
        long entry = slots.entry(slot);
        return Slots.locator(entry) + slots.cold(entry);
    }

    /** Reads a slot's entry and a word of its shadow. Any address that an entry ever held is still mapped. */
    public long touchShadow(int slot) {
        long locator = Slots.locator(slots.entry(slot));
        return locator == 0 ? 0 : formats[Slots.layout(locator)].touchShadow(Slots.block(locator));
    }

    /** Reads all that a slot's entries lead to. */
    public long touchActor(int slot, long baseline) {
        long entry = slots.entry(slot);
        long cold = ColdBlocks.address(slots.cold(entry));
        return touchShadow(slot) + (cold == 0 ? 0 : Memory.getLong(cold)) + baselines.touch(entry, baseline);
    }

    /** The priority that every actor has had so far, or NaN if they differ. */
    public float onlyPriority() {
        return onlyPriority;
    }

    public void setPriority(long entry, float priority) {
        Slots.setPriority(entry, priority);
        if (!Float.isNaN(onlyPriority) && priority != onlyPriority) {
            onlyPriority = Float.NaN;
        }
    }

    public ActorFormat format(long entry) {
        return formats[Slots.layout(Slots.locator(entry))];
    }

    /** Whether an actor has spawned, become common or changed for an access after a tick. Senders validate after it. */
    public boolean hasChanged(long entry, int access, long after) {
        long locator = Slots.locator(entry);
        if (locator == 0) {
            // A slot's first actor, seen half written.
            return true;
        }
        boolean changed = Slots.since(entry) > after;
        for (ChangelistRing section : formats[Slots.layout(locator)].sections(access)) {
            changed |= section.newestTick(entry, Slots.block(locator)) > after;
        }
        return changed;
    }

    /** Where the changes to the common view of a layout's actors go. */
    ChangedSets commonChangesOf(ActorFormat format) {
        return format.shareable ? commonChanges : unsharedChanges;
    }

    /** Starts a commit and returns its tick. */
    public long begin() {
        long next = tick + 1;
        committing = next;
        VarHandle.releaseFence();
        baselines.expire(next);
        moves.begin(next);
        commonChanges.at(next).clear();
        unsharedChanges.at(next).clear();
        openChanges.at(next).clear();
        restrictedChanges.at(next).clear();
        return next;
    }

    public void publish() {
        tick = committing;
    }
}
