package io.shadowring.bench.measure;

import java.util.ArrayList;
import java.util.List;

/** Counts the ways in which a run was wrong, and keeps the first few in words. */
public final class Mismatches {
    private static final int KEPT = 5;

    private final List<String> first = new ArrayList<>();
    private long count;

    public void add(String description) {
        if (count++ < KEPT) {
            first.add(description);
        }
    }

    public long count() {
        return count;
    }

    public List<String> first() {
        return List.copyOf(first);
    }
}
