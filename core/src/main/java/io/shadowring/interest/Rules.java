package io.shadowring.interest;

import io.shadowring.layout.Relevance;
import io.shadowring.offheap.LongList;
import io.shadowring.offheap.LongMultiMap;
import io.shadowring.offheap.Memory;
import io.shadowring.offheap.PairMap;
import io.shadowring.offheap.Pool;
import io.shadowring.store.ActorFormat;

/** What game code has said about who sees what, and the one rule that combines it. The game thread owns it. */
public final class Rules {
    /** An owner or a group that is not set. */
    public static final int NONE = -1;

    public static final int BY_RULE = 0;
    public static final int SHOWN = 1;
    public static final int HIDDEN = 2;

    private static final Relevance[] RELEVANCES = Relevance.values();
    private static final int OWNER = 0;
    private static final int GROUP = 4;
    private static final int RELEVANCE = 8;
    private static final int OWNER_NODE = 16;
    private static final int GROUP_NODE = 24;
    private static final int STRIDE = 32;

    final Grid grid;
    /** Slot and viewer to {@link #SHOWN} or {@link #HIDDEN}. */
    final PairMap overrides;
    /** Group and viewer. */
    final PairMap members;

    final LongMultiMap slotsByGroup;

    private final LongMultiMap slotsByOwner;
    private final long table;
    /** Each slot's cell. They are a table of their own, since every move reads one. */
    private final long cells;

    private final long cellNodes;

    public Rules(Pool pool, int slots, Grid grid) {
        this.grid = grid;
        overrides = new PairMap(pool);
        members = new PairMap(pool);
        slotsByGroup = new LongMultiMap(pool, 0);
        slotsByOwner = new LongMultiMap(pool, 0);
        table = pool.allocateZeroed((long) slots * STRIDE);
        cells = pool.allocateZeroed((long) slots * Long.BYTES);
        cellNodes = pool.allocateZeroed((long) slots * Long.BYTES);
    }

    public int owner(int slot) {
        return Memory.getInt(at(slot) + OWNER);
    }

    public int group(int slot) {
        return Memory.getInt(at(slot) + GROUP);
    }

    public Relevance relevance(int slot) {
        return RELEVANCES[Memory.getInt(at(slot) + RELEVANCE)];
    }

    boolean isAlways(int slot) {
        return relevance(slot) == Relevance.ALWAYS;
    }

    /** An explicit hide wins, then an explicit show, then the actor's relevance. */
    boolean sees(Viewer viewer, int slot, int override) {
        if (override != BY_RULE) {
            return override == SHOWN;
        }
        Relevance relevance = relevance(slot);
        if (relevance == Relevance.ALWAYS || relevance == Relevance.EXPLICIT) {
            return relevance == Relevance.ALWAYS;
        }
        return owner(slot) == viewer.index
                || (relevance == Relevance.NEARBY && grid.isNear(cell(slot), viewer.cell))
                || (relevance == Relevance.GROUP && isMember(viewer, slot));
    }

    int override(Viewer viewer, int slot) {
        return (int) overrides.get(slot, viewer.index);
    }

    int access(Viewer viewer, int slot) {
        return (owner(slot) == viewer.index ? ActorFormat.OWNER : 0)
                | (isMember(viewer, slot) ? ActorFormat.MEMBER : 0);
    }

    /** Lists every viewer that may have a relation of its own to a slot, some more than once. */
    void listInvolved(int slot, LongList found) {
        if (owner(slot) != NONE) {
            found.add(owner(slot));
        }
        if (group(slot) != NONE) {
            list(members.firstOfLeft(group(slot)), found);
        }
        list(overrides.firstOfLeft(slot), found);
        grid.listNear(grid.viewers, cell(slot), Grid.NOWHERE, found);
    }

    static void list(long first, LongList found) {
        for (long node = first; node != 0; node = LongMultiMap.next(node)) {
            found.add(LongMultiMap.value(node));
        }
    }

    /** Leaves a slot with no owner, group or cell. */
    void reset(int slot, Relevance relevance) {
        setOwner(slot, NONE);
        setGroup(slot, NONE);
        setCell(slot, Grid.NOWHERE);
        setRelevance(slot, relevance);
    }

    void setOwner(int slot, int viewer) {
        Memory.putInt(at(slot) + OWNER, viewer);
        relink(slotsByOwner, slot, OWNER_NODE, viewer);
    }

    void setGroup(int slot, int group) {
        Memory.putInt(at(slot) + GROUP, group);
        relink(slotsByGroup, slot, GROUP_NODE, group);
    }

    @SuppressWarnings("EnumOrdinal") // An index that never leaves the process.
    void setRelevance(int slot, Relevance relevance) {
        Memory.putInt(at(slot) + RELEVANCE, relevance.ordinal());
    }

    long cell(int slot) {
        return Memory.getLong(cells + (long) Long.BYTES * slot);
    }

    void setCell(int slot, long cell) {
        long node = cellNodes + (long) Long.BYTES * slot;
        Memory.putLong(cells + (long) Long.BYTES * slot, cell);
        Memory.putLong(node, Grid.move(grid.actors, Memory.getLong(node), cell, slot));
    }

    /** Drops all that was said of a viewer. Its actors are left with no owner. */
    void forget(Viewer viewer) {
        for (long node = slotsByOwner.first(viewer.index); node != 0; node = slotsByOwner.first(viewer.index)) {
            setOwner((int) LongMultiMap.value(node), NONE);
        }
        overrides.removeRight(viewer.index);
        members.removeRight(viewer.index);
        grid.viewers.remove(viewer.cellNode);
    }

    private boolean isMember(Viewer viewer, int slot) {
        return group(slot) != NONE && members.get(group(slot), viewer.index) != 0;
    }

    private void relink(LongMultiMap lists, int slot, int nodeField, int key) {
        lists.remove(Memory.getLong(at(slot) + nodeField));
        Memory.putLong(at(slot) + nodeField, key == NONE ? 0 : lists.add(key, slot));
    }

    private long at(int slot) {
        return table + (long) slot * STRIDE;
    }
}
