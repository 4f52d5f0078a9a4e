package io.shadowring.send;

import io.shadowring.offheap.Bitset;
import io.shadowring.offheap.LongList;
import io.shadowring.offheap.Pool;
import io.shadowring.offheap.SortedInts;

/**
 * Finds the changed slots among those that one connection sees by a relation of its own. A small view of a large world has
 * about one slot in each cache line of its bitset, so it is kept as a sorted list too, which is far less to read.
 */
final class SeenSlots {
    /** Past this many changes between two passes, making the list anew is quicker than mending it. */
    private static final int MOST_EDITS = 16;
    /** A bitset of fewer words than this stays in the cache. */
    private static final int LEAST_WORDS = 256;

    private final Bitset sees;
    private final SortedInts sorted;
    private int edits = MOST_EDITS;
    /** Whether the last pass read the list. */
    private boolean inUse;

    SeenSlots(Pool pool, Bitset sees) {
        this.sees = sees;
        sorted = new SortedInts(pool);
    }

    /** Notes that a slot's bit may have changed. */
    void update(int slot) {
        if (edits < MOST_EDITS && ++edits < MOST_EDITS) {
            sorted.set(slot, sees.get(slot));
        }
    }

    /** Notes that any may have. */
    void updateAll() {
        edits = MOST_EDITS;
    }

    long touch() {
        return inUse ? sorted.touch() : 0;
    }

    /** Replaces a list's contents with the slots that are in {@code others}, or are both seen and changed. */
    void list(Bitset changed, Bitset others, LongList list) {
        // With few changes or a dense view, the summaries of the bitsets lead to less.
        int words = changed.usedWords();
        inUse = words >= LEAST_WORDS && 2 * sees.usedWords() <= words;
        if (!inUse) {
            others.listWithBoth(changed, sees, list);
            return;
        }
        if (edits == MOST_EDITS) {
            sees.listInto(list);
            sorted.clear();
            for (int i = 0; i < list.size(); i++) {
                sorted.append((int) list.get(i));
            }
        }
        edits = 0;
        sorted.listBoth(changed, list);
        others.mergeInto(list);
    }
}
