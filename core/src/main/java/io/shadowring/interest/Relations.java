package io.shadowring.interest;

import io.shadowring.event.EventChannel;
import io.shadowring.offheap.LongList;
import io.shadowring.offheap.PairMap;
import io.shadowring.offheap.Prefetch;
import io.shadowring.store.Compare;
import io.shadowring.store.Slots;
import io.shadowring.store.Store;
import io.shadowring.wire.Handles;
import java.util.Objects;

/**
 * Commits the relation of a viewer to a slot. The game thread owns it.
 *
 * <p>A despawned actor <em>lingers</em> for each viewer that has yet to take a reliable event of it: that viewer goes on
 * seeing its last state until its {@link Farewell} is over, and the slot is freed when no such viewer is left.
 */
final class Relations {
    private final Store store;
    private final Compare compare;
    private final Rules rules;
    private final Viewers viewers;
    private final int maxLingering;
    /** Slot and viewer to the mark of the viewer's {@link Farewell}. */
    private final PairMap lingering;
    /** Those pairs, oldest first. */
    private final LongList lingerOrder;

    private final Prefetch prefetch = new Prefetch();
    private int lingeringSlots;

    Relations(Store store, Compare compare, Rules rules, Viewers viewers, int maxLingering) {
        this.store = store;
        this.compare = compare;
        this.rules = rules;
        this.viewers = viewers;
        this.maxLingering = maxLingering;
        lingering = new PairMap(store.pool);
        lingerOrder = new LongList(store.pool);
    }

    static long pair(long slot, long viewer) {
        return slot << 32 | viewer;
    }

    boolean isCommon(int slot) {
        return rules.isAlways(slot) && !Slots.is(store.slots.entry(slot), Slots.DYING);
    }

    void refreshAll(LongList pairs) {
        for (int from = 0; from < pairs.size(); from += Prefetch.BATCH) {
            int to = Math.min(pairs.size(), from + Prefetch.BATCH);
            long touched = 0;
            for (int i = from; i < to; i++) {
                int slot = (int) (pairs.get(i) >>> 32);
                Viewer viewer = viewers.at((int) pairs.get(i));
                touched += rules.owner(slot) + rules.cell(slot) + Slots.locator(store.slots.entry(slot));
                touched += viewer == null ? 0 : viewer.view.sees.touch(slot) + viewer.log.peek(0);
            }
            prefetch.keep(touched);
            for (int i = from; i < to; i++) {
                refresh(pairs.get(i));
            }
        }
    }

    /** Applies the rule to a pair. It reads the slot's common flag as the last commit left it. */
    private void refresh(long pair) {
        int slot = (int) (pair >>> 32);
        Viewer viewer = viewers.at((int) pair);
        if (viewer == null || lingering.get(slot, viewer.index) != 0) {
            return;
        }
        long entry = store.slots.entry(slot);
        int old = viewer.view.get(slot);
        int override = rules.override(viewer, slot);
        boolean dying = Slots.is(entry, Slots.DYING);
        boolean visible = rules.sees(viewer, slot, override);
        EventChannel events = Slots.is(entry, Slots.EVENTFUL) ? viewer.events : null;
        if (events != null && !visible) {
            events.reliableOut.cancel(handle(slot));
            events.unreliableOut.cancel(handle(slot));
        }
        boolean destroyed = dying && override != Rules.HIDDEN;
        if (dying && visible) {
            visible = events != null
                    && linger(
                            viewer, pair, viewer.farewell.begin(events.reliableOut, handle(slot), store.committing()));
        }
        int access = visible ? rules.access(viewer, slot) & store.format(entry).accessMask : 0;
        int now = visible && (access != 0 || !isCommon(slot)) ? View.SEES | access : View.FOLLOWS;
        now = override == Rules.HIDDEN ? View.HIDDEN : now;
        if (now != old) {
            boolean wasCommon = (Slots.committedFlags(entry) & Slots.COMMON) != 0;
            boolean wasVisible = old == View.FOLLOWS ? wasCommon : old != View.HIDDEN;
            int change = now
                    | (wasVisible ? RelationLog.WAS_VISIBLE : 0)
                    | (visible ? RelationLog.IS_VISIBLE : 0)
                    | (destroyed ? RelationLog.DESTROYED : 0);
            viewer.log.add(store.committing(), slot, change);
            viewer.view.set(slot, now);
            if (visible) {
                compare.flush(slot);
            }
        }
    }

    /** Frees the slot of an actor that this commit despawned, unless it lingers. */
    void retire(int slot) {
        if (lingering.firstOfLeft(slot) == 0) {
            compare.release(slot);
        } else {
            compare.linger(slot);
            lingeringSlots++;
        }
    }

    /** Ends the lingering that is over, and past the limit closes the viewers that have held actors longest. */
    void endLingering() {
        endLingering(Rules.NONE);
        while (lingeringSlots > maxLingering) {
            Viewer slowest = Objects.requireNonNull(viewers.at((int) lingerOrder.get(0)));
            slowest.onOverflow.run();
            endLingering(slowest.index);
        }
    }

    /** Ends the lingering that is over, and all that of one viewer. */
    void endLingering(int leavingViewer) {
        int kept = 0;
        for (int i = 0; i < lingerOrder.size(); i++) {
            long pair = lingerOrder.get(i);
            if ((int) pair != leavingViewer && goesOnLingering((int) (pair >>> 32), (int) pair)) {
                lingerOrder.set(kept++, pair);
            } else {
                stopLingering(pair);
            }
        }
        lingerOrder.truncate(kept);
    }

    private boolean goesOnLingering(int slot, int index) {
        Viewer viewer = viewers.at(index);
        if (viewer == null || viewer.isClosed() || viewer.events == null) {
            return false;
        }
        long mark = lingering.get(slot, index);
        long next = viewer.farewell.advance(viewer.events.reliableOut, mark, handle(slot), store.committing());
        if (next != mark) {
            lingering.put(slot, index, next);
        }
        return next != 0;
    }

    private long handle(int slot) {
        return Handles.of(slot, Slots.generation(store.slots.entry(slot)));
    }

    private boolean linger(Viewer viewer, long pair, long until) {
        if (until != 0) {
            lingering.put((int) (pair >>> 32), (int) pair, until);
            lingerOrder.add(pair);
            viewer.countLingering(1);
        }
        return until != 0;
    }

    private void stopLingering(long pair) {
        int slot = (int) (pair >>> 32);
        lingering.put(slot, (int) pair, 0);
        Objects.requireNonNull(viewers.at((int) pair)).countLingering(-1);
        refresh(pair);
        if (lingering.firstOfLeft(slot) == 0) {
            compare.release(slot);
            lingeringSlots--;
        }
    }
}
