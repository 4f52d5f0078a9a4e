package io.shadowring.store;

import io.shadowring.offheap.Bitset;
import io.shadowring.offheap.Memory;
import io.shadowring.offheap.Pool;
import io.shadowring.wire.Handles;
import java.lang.invoke.VarHandle;

/**
 * The table of actors, a cache line each. The game thread writes it. The static methods take the address of a slot's
 * <em>entry</em>; senders may call those that read committed fields.
 */
public final class Slots {
    /** Committed: the shadow can be read. */
    public static final int PRESENT = 1;
    /** Committed: every connection sees it, but for those with a relation of their own. */
    public static final int COMMON = 2;
    /** Committed: the last common actor here stopped being common because it was destroyed. */
    public static final int DESTROYED = 4;
    /** Committed: it is despawned, and present only for the connections that await its events. */
    public static final int LINGERING = 8;

    /** Game thread: not committed yet. */
    public static final int NEW = 1;
    /** Game thread: despawned. */
    public static final int DYING = 2;
    /** Game thread: to be compared at the next commit, whatever its send interval. */
    public static final int URGENT = 4;
    /** Game thread: a string or a collection may have changed. */
    static final int TAIL_DIRTY = 8;
    /** Game thread: an active flag has been set, so the masks of inactive cmds apply. */
    static final int SWITCHED = 16;
    /** Game thread: it has had an event. */
    public static final int EVENTFUL = 32;

    private static final int GENERATION = 0;
    /** The block's address and the layout's index, in one word so that a sender never pairs two actors' halves. */
    private static final int BLOCK = 8;

    private static final int STAMP = 16;
    private static final int SINCE = 24;
    /** The newest changelist of the first section, when its mask is one word; see {@link ChangelistRing}. */
    static final int HEAD = 32;

    /** Game thread: the last cache line of the live row written since its compare, which need look no further. */
    private static final int WRITTEN_LINE = 56;

    private static final int COMMITTED_FLAGS = 58;
    private static final int GAME_FLAGS = 59;
    private static final int PRIORITY = 60;
    // What is seldom read is in a second table, so that the first stays small in the cache.
    private static final int COLD_BLOCK = 0;
    private static final int COMMON_FLIPPED = 8;
    private static final int BASELINES = 16;
    private static final int SELDOM_BYTES = BASELINES + BaselineLog.LINK_BYTES;
    private static final int LAYOUT_BITS = 12;
    /** Blocks start on a cache line, so their low bits need no room. */
    private static final int ALIGNMENT_BITS = 6;

    private final long table;
    private final long seldom;
    private final int capacity;
    private final int firstGeneration;
    private final Bitset free;
    private int used;

    Slots(Pool pool, int capacity, int firstGeneration) {
        this.capacity = capacity;
        this.firstGeneration = firstGeneration;
        table = pool.allocateZeroed((long) capacity * Pool.LINE);
        seldom = pool.allocateZeroed((long) capacity * SELDOM_BYTES);
        free = new Bitset(pool, capacity);
    }

    public int capacity() {
        return capacity;
    }

    /** No slot at or above this has been used. */
    public int used() {
        return used;
    }

    public long entry(int slot) {
        return table + (long) slot * Pool.LINE;
    }

    /** Takes the lowest free slot, which keeps the gaps between slots in a packet short. There must be one. */
    long take(long block, long cold, ActorFormat format) {
        int slot = free.next(0);
        int generation;
        if (slot < 0) {
            slot = used++;
            generation = firstGeneration;
        } else {
            free.clear(slot);
            generation = generation(entry(slot)) + 1;
        }
        generation = generation == 0 ? 1 : generation;
        long entry = entry(slot);
        Memory.putInt(entry + GENERATION, generation);
        Memory.putLong(entry + BLOCK, block << (LAYOUT_BITS - ALIGNMENT_BITS) | format.wire.index);
        setCold(entry, cold);
        BaselineLog.reset(baselines(entry));
        for (ChangelistRing section : format.sections) {
            section.reset(entry, block);
        }
        setGameFlags(entry, NEW);
        setPriority(entry, format.layout.priority());

        return Handles.of(slot, generation);
    }

    void release(int slot) {
        free.set(slot);
    }

    public static int generation(long entry) {
        return Memory.getInt(entry + GENERATION);
    }

    /** The address of the generation. */
    public static long generationAt(long entry) {
        return entry + GENERATION;
    }

    /** The word that {@link #block} and {@link #layout} take apart. */
    public static long locator(long entry) {
        return Memory.getLong(entry + BLOCK);
    }

    public static long block(long locator) {
        return locator >>> LAYOUT_BITS << ALIGNMENT_BITS;
    }

    public static int layout(long locator) {
        return (int) locator & ((1 << LAYOUT_BITS) - 1);
    }

    static void stamp(long entry, long tick) {
        Memory.putLong(entry + STAMP, tick);
    }

    /** The last tick at which a commit may have changed the actor. */
    public static long stamp(long entry) {
        return Memory.getLong(entry + STAMP);
    }

    /** Whether all that this thread has read of the actor is as it was committed at a published tick. */
    public static boolean validate(long entry, long tick) {
        VarHandle.acquireFence();
        return stamp(entry) <= tick;
    }

    /** The tick at which it spawned or last became common. A client with an older baseline needs a full record. */
    public static long since(long entry) {
        return Memory.getLong(entry + SINCE);
    }

    static void setSince(long entry, long tick) {
        Memory.putLong(entry + SINCE, tick);
    }

    /** The actor's {@linkplain ColdBlocks cold block}. Senders validate it before use. */
    long cold(long entry) {
        return Memory.getLong(seldom(entry) + COLD_BLOCK);
    }

    void setCold(long entry, long cold) {
        Memory.putLong(seldom(entry) + COLD_BLOCK, cold);
    }

    /** The address of the link to the actor's newest entry in the {@link BaselineLog}. */
    long baselines(long entry) {
        return seldom(entry) + BASELINES;
    }

    /** The last tick at which an actor here became common or stopped being so. */
    public long commonFlipped(long entry) {
        return Memory.getLong(seldom(entry) + COMMON_FLIPPED);
    }

    void setCommonFlipped(long entry, long tick) {
        Memory.putLong(seldom(entry) + COMMON_FLIPPED, tick);
    }

    public static int committedFlags(long entry) {
        return Memory.getByte(entry + COMMITTED_FLAGS);
    }

    static void setCommittedFlags(long entry, int flags) {
        Memory.putByte(entry + COMMITTED_FLAGS, (byte) flags);
    }

    static void noteWritten(long entry, int offset) {
        Memory.putShort(
                entry + WRITTEN_LINE, (short) Math.max(Memory.getShort(entry + WRITTEN_LINE), offset / Pool.LINE));
    }

    /** The bytes from the start of the live row in which cells may have been written. */
    static int writtenBytes(long entry) {
        return (Memory.getShort(entry + WRITTEN_LINE) + 1) * Pool.LINE;
    }

    static void forgetWritten(long entry) {
        Memory.putShort(entry + WRITTEN_LINE, (short) 0);
    }

    public static boolean is(long entry, int gameFlags) {
        return (gameFlags(entry) & gameFlags) != 0;
    }

    static int gameFlags(long entry) {
        return Memory.getByte(entry + GAME_FLAGS);
    }

    static void setGameFlags(long entry, int flags) {
        Memory.putByte(entry + GAME_FLAGS, (byte) flags);
    }

    /** Senders read it without validating: it only orders what is sent. */
    public static float priority(long entry) {
        return Memory.getFloat(entry + PRIORITY);
    }

    static void setPriority(long entry, float priority) {
        Memory.putFloat(entry + PRIORITY, priority);
    }

    private long seldom(long entry) {
        return seldom + ((entry - table) >>> 1);
    }
}
