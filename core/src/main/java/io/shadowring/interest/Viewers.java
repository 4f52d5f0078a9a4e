package io.shadowring.interest;

import io.shadowring.offheap.LongList;
import org.jspecify.annotations.Nullable;

/** The attached viewers by index. The game thread owns it. */
public final class Viewers {
    private final @Nullable Viewer[] byIndex;
    private int end;

    public Viewers(int capacity) {
        byIndex = new Viewer[capacity];
    }

    /** No viewer has an index at or above this. */
    public int end() {
        return end;
    }

    @Nullable
    Viewer at(int index) {
        return byIndex[index];
    }

    void add(Viewer viewer) {
        int index = 0;
        while (byIndex[index] != null) {
            index++;
        }
        byIndex[index] = viewer;
        viewer.index = index;
        end = Math.max(end, index + 1);
    }

    void remove(Viewer viewer) {
        byIndex[viewer.index] = null;
        viewer.index = -1;
        while (end > 0 && byIndex[end - 1] == null) {
            end--;
        }
    }

    void listAll(LongList found) {
        for (int index = 0; index < end; index++) {
            found.add(index);
        }
    }
}
