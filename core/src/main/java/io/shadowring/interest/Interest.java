package io.shadowring.interest;

import io.shadowring.layout.Relevance;
import io.shadowring.offheap.Bitset;
import io.shadowring.offheap.LongList;
import io.shadowring.offheap.LongMultiMap;
import io.shadowring.store.Compare;
import io.shadowring.store.LiveState;
import io.shadowring.store.Point;
import io.shadowring.store.Slots;
import io.shadowring.store.Store;

/**
 * Takes changes to the rules between commits, and works out which pairs of slot and viewer they may affect, so that a
 * commit visits no others. The game thread owns it.
 */
public final class Interest {
    private static final int KEPT_PAIRS = 1 << 17;

    public final Rules rules;
    public final Viewers viewers;
    public final EventRouter events;

    private final Store store;
    private final LiveState live;
    private final Compare compare;
    private final Grid grid;
    private final Relations relations;
    /** Slots whose owner, group, relevance or life has changed. */
    private final Bitset touched;

    private final LongList pairs;
    private final LongList movedViewers;
    private final LongList found;

    public Interest(Store store, LiveState live, Compare compare, Grid grid, int maxViewers, int maxLingering) {
        this.store = store;
        this.live = live;
        this.compare = compare;
        this.grid = grid;
        rules = new Rules(store.pool, store.slots.capacity(), grid);
        viewers = new Viewers(maxViewers);
        events = new EventRouter(store.pool, rules, viewers);
        relations = new Relations(store, compare, rules, viewers, maxLingering);
        touched = new Bitset(store.pool, store.slots.capacity());
        pairs = new LongList(store.pool);
        movedViewers = new LongList(store.pool);
        found = new LongList(store.pool);
    }

    /** Adds a viewer, as of the next commit. */
    public void attach(Viewer viewer) {
        viewers.add(viewer);
        viewer.startAt(store.tick() + 1);
    }

    /** Removes a viewer, at the end of a commit. */
    public void detach(Viewer viewer) {
        relations.endLingering(viewer.index);
        rules.forget(viewer);
        viewers.remove(viewer);
        viewer.log.seal();
        viewer.view.release();
    }

    public void spawned(int slot, Relevance relevance) {
        // The last tenant's hides outlived it, so that those viewers were not told when it went.
        dropOverrides(slot, Rules.HIDDEN);
        rules.reset(slot, relevance);
        touched.set(slot);
    }

    /** Called before any change to a slot's owner, group, relevance or life, to note who is involved so far. */
    public void touch(int slot) {
        live.flag(slot, Slots.URGENT);
        if (!touched.get(slot)) {
            touched.set(slot);
            queueInvolved(slot);
        }
    }

    public void setOwner(int slot, int viewer) {
        if (rules.owner(slot) != viewer) {
            touch(slot);
            rules.setOwner(slot, viewer);
        }
    }

    public void setGroup(int slot, int group) {
        if (rules.group(slot) != group) {
            touch(slot);
            rules.setGroup(slot, group);
        }
    }

    public void setRelevance(int slot, Relevance relevance) {
        if (rules.relevance(slot) != relevance) {
            touch(slot);
            rules.setRelevance(slot, relevance);
        }
    }

    public void setOverride(Viewer viewer, int slot, int override) {
        if (rules.override(viewer, slot) != override) {
            rules.overrides.put(slot, viewer.index, override);
            pairs.add(Relations.pair(slot, viewer.index));
        }
    }

    public void setMember(Viewer viewer, int group, boolean member) {
        if ((rules.members.get(group, viewer.index) != 0) != member) {
            rules.members.put(group, viewer.index, member ? 1 : 0);
            found.clear();
            Rules.list(rules.slotsByGroup.first(group), found);
            queueFoundSlots(viewer.index);
        }
    }

    public void setViewpoint(Viewer viewer, float x, float y) {
        viewer.nextViewpoint = Point.of(x, y);
        if (!viewer.moved) {
            viewer.moved = true;
            movedViewers.add(viewer.index);
        }
    }

    /** Commits relations and routes events. The compare must have run. */
    public void commit() {
        // Viewers move first and actors after them, so that each pair that crosses is found by one or the other.
        for (int i = 0; i < movedViewers.size(); i++) {
            Viewer viewer = viewers.at((int) movedViewers.get(i));
            if (viewer != null) {
                moveViewer(viewer);
            }
        }
        movedViewers.clear();
        moveActors(compare.moved());

        for (int slot = touched.next(0); slot >= 0; slot = touched.next(slot + 1)) {
            moveActor(slot);
            queueInvolved(slot);
            if (Slots.is(store.slots.entry(slot), Slots.EVENTFUL) && !relations.isCommon(slot)) {
                found.clear();
                viewers.listAll(found);
                queueFoundViewers(slot);
            }
        }
        events.route(store.committing());
        relations.refreshAll(pairs);
        for (int slot = touched.next(0); slot >= 0; slot = touched.next(slot + 1)) {
            compare.setCommon(slot, relations.isCommon(slot));
            if (Slots.is(store.slots.entry(slot), Slots.DYING)) {
                dropOverrides(slot, Rules.SHOWN);
                rules.reset(slot, Relevance.EXPLICIT);
                relations.retire(slot);
            }
        }
        touched.clear();
        // Filling a world queues far more pairs than any later tick.
        if (pairs.size() > KEPT_PAIRS) {
            pairs.release();
        }
        pairs.clear();
        relations.endLingering();
    }

    private void moveViewer(Viewer viewer) {
        viewer.commitViewpoint();
        long cell = grid.cellFor(viewer.cell, viewer.nextViewpoint);
        if (cell != viewer.cell) {
            listCrossed(grid.actors, viewer.cell, cell);
            queueFoundSlots(viewer.index);
            viewer.cell = cell;
            viewer.cellNode = Grid.move(grid.viewers, viewer.cellNode, cell, viewer.index);
        }
    }

    private void moveActors(LongList moved) {
        for (int i = 0; i < moved.size(); i += 2) {
            int slot = (int) moved.get(i);
            long cell = rules.cell(slot);
            if (cell == Grid.NOWHERE || grid.cellFor(cell, moved.get(i + 1)) != cell) {
                moveActor(slot);
            }
        }
        moved.clear();
    }

    private void moveActor(int slot) {
        long entry = store.slots.entry(slot);
        long old = rules.cell(slot);
        long cell = rules.relevance(slot) == Relevance.NEARBY
                ? grid.cellFor(old, store.format(entry).position(LiveState.liveRow(entry)))
                : Grid.NOWHERE;
        if (cell != old) {
            listCrossed(grid.viewers, old, cell);
            queueFoundViewers(slot);
            rules.setCell(slot, cell);
        }
    }

    private void listCrossed(LongMultiMap occupants, long from, long to) {
        found.clear();
        grid.listNear(occupants, from, to, found);
        grid.listNear(occupants, to, from, found);
    }

    private void dropOverrides(int slot, int kind) {
        found.clear();
        Rules.list(rules.overrides.firstOfLeft(slot), found);
        for (int i = 0; i < found.size(); i++) {
            if (rules.overrides.get(slot, (int) found.get(i)) == kind) {
                rules.overrides.put(slot, (int) found.get(i), Rules.BY_RULE);
            }
        }
        queueFoundViewers(slot);
    }

    private void queueInvolved(int slot) {
        found.clear();
        rules.listInvolved(slot, found);
        queueFoundViewers(slot);
    }

    private void queueFoundViewers(int slot) {
        for (int i = 0; i < found.size(); i++) {
            pairs.add(Relations.pair(slot, found.get(i)));
        }
    }

    private void queueFoundSlots(int viewer) {
        for (int i = 0; i < found.size(); i++) {
            pairs.add(Relations.pair(found.get(i), viewer));
        }
    }
}
