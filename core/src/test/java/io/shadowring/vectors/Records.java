package io.shadowring.vectors;

import static io.shadowring.vectors.Bits.fresh;
import static io.shadowring.vectors.Bits.wellFormed;
import static io.shadowring.vectors.Bits.within;

import io.shadowring.vectors.Grammar.Layout;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Set;
import java.util.TreeMap;

/** The slots of a client, and what each record does to them. */
final class Records {
    private static final int REPAIR = 0;
    private static final int FULL = 1;
    private static final int LEFT = 2;
    private static final int UPDATE = 4;
    private static final int BASELINE_TICKS = 16;

    private final Grammar grammar;
    private final Set<String> seen;
    private final Map<Long, Slot> slots = new TreeMap<>();

    /** What the packet being read will do. */
    private final List<Runnable> effects = new ArrayList<>();

    private static final class Slot {
        long floor = -1;
        long handle;
        Layout layout;
        Row row;
        long shown;
        long first;
        NavigableMap<Long, Row> baselines;

        long knownAt() {
            return row == null ? floor : shown;
        }

        Row asOf(long tick) {
            fresh(tick >= first && baselines.floorKey(tick) != null);
            return baselines.floorEntry(tick).getValue();
        }

        void keep(long tick, Row values) {
            baselines.put(tick, values);
            first = Math.min(first, tick);
            Long needed = baselines.floorKey(baselines.lastKey() - BASELINE_TICKS);
            if (needed != null) {
                baselines.headMap(needed).clear();
            }
        }
    }

    /** It notes in {@code seen} each form of record that it reads. */
    Records(Grammar grammar, Set<String> seen) {
        this.grammar = grammar;
        this.seen = seen;
    }

    long knownAt(long handle) {
        return slot(handle & 0xFFFFFFFFL).knownAt();
    }

    boolean heldSinceBefore(long handle, long tick) {
        Slot slot = slot(handle & 0xFFFFFFFFL);
        return slot.row != null && slot.handle == handle && slot.floor < tick;
    }

    Map<Long, Map<String, String>> actors() {
        Map<Long, Map<String, String>> actors = new TreeMap<>();
        for (Slot slot : slots.values()) {
            if (slot.row != null) {
                Map<String, String> values = new LinkedHashMap<>(Map.of("tick", Long.toString(slot.shown)));
                values.putAll(slot.row.contents());
                actors.put(slot.handle, values);
            }
        }
        return actors;
    }

    /** Applies a state body, or throws with nothing changed. */
    void apply(Bits in, long tick, List<String> news) {
        effects.clear();
        long lag = in.u(5);
        long span = in.u(3);
        long number = -1;
        for (long count = in.u(16); count > 0; count--) {
            boolean adjacent = in.bit();
            int kind = adjacent || in.bit() ? UPDATE : (int) in.u(2);
            long gap = adjacent ? 0 : within(in.golomb(3), 0, 1 << 24) + (kind == UPDATE ? 1 : 0);
            number = within(number + 1 + gap, 0, (1 << 24) - 1);
            Slot slot = slot(number);
            seen.add((tick > slot.knownAt() ? "new " : "late ")
                    + List.of("repair", "full", "left", "destroyed", "update").get(kind));
            switch (kind) {
                case UPDATE -> update(in, slot, tick, lag, span);
                case REPAIR -> update(in, slot, tick, in.u(5), 0);
                case FULL -> full(in, slot, number, tick, news);
                default -> {
                    boolean left = kind == LEFT && in.u(16) == (slot.handle >>> 32 & 0xFFFF);
                    if (tick > slot.knownAt()) {
                        effects.add(() -> remove(slot, tick, !left, news));
                    }
                }
            }
        }
        in.end();
        effects.forEach(Runnable::run);
    }

    private void update(Bits in, Slot slot, long tick, long lag, long span) {
        fresh(slot.row != null && tick >= slot.first);
        boolean isNew = tick > slot.shown;
        Row row = slot.row.copy();
        boolean hasWholes = row.read(
                in,
                (bits, target) -> {
                    if (lag == 0) {
                        seen.add("absolute");
                        if (!isNew) {
                            target.takeWholes(slot.asOf(tick));
                        }
                        Row.absolute(bits, target);
                    } else {
                        boolean predicted = bits.bit();
                        seen.add(predicted ? "predicted" : "differences");
                        long oldest = tick - lag - (predicted ? span : 0);
                        wellFormed((!predicted || span != 0) && tick - oldest <= BASELINE_TICKS);
                        target.readDifferences(bits, slot.asOf(tick - lag), slot.asOf(oldest), lag, span);
                    }
                },
                isNew);
        if (hasWholes && tick != slot.shown) {
            effects.add(() -> slot.keep(tick, row));
        }
        if (isNew) {
            effects.add(() -> show(slot, tick, row));
        }
    }

    private void full(Bits in, Slot slot, long number, long tick, List<String> news) {
        Layout layout = in.oneOf(grammar.layouts());
        long handle = within(in.sized(), 1, 0xFFFFFFFFL) << 32 | number;
        boolean held = slot.row != null && slot.handle == handle;
        wellFormed(!held || slot.layout.equals(layout));
        Row row = Row.whole(in, layout.leaves());
        boolean isNew = tick > slot.knownAt();
        if (isNew && !held) {
            effects.add(() -> {
                remove(slot, slot.knownAt(), true, news);
                slot.handle = handle;
                slot.layout = layout;
                slot.first = tick;
                slot.baselines = new TreeMap<>();
            });
        }
        if (isNew || (held && tick > slot.floor && tick < slot.shown)) {
            effects.add(() -> slot.keep(tick, row));
        }
        if (isNew) {
            effects.add(() -> show(slot, tick, row));
        }
    }

    private static void show(Slot slot, long tick, Row row) {
        slot.shown = tick;
        slot.row = row;
    }

    private static void remove(Slot slot, long floor, boolean destroyed, List<String> news) {
        if (slot.row != null) {
            news.add(Holder.gone(slot.handle, destroyed));
        }
        slot.row = null;
        slot.floor = floor;
    }

    private Slot slot(long number) {
        return slots.computeIfAbsent(number, unused -> new Slot());
    }
}
