package io.shadowring.vectors;

import static io.shadowring.vectors.Bits.lengthOf;
import static io.shadowring.vectors.Bits.signed;
import static io.shadowring.vectors.Bits.wellFormed;
import static io.shadowring.vectors.Bits.within;
import static java.nio.charset.StandardCharsets.UTF_8;

import io.shadowring.vectors.Grammar.Kind;
import io.shadowring.vectors.Grammar.Leaf;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;

/** The values of an actor, an item or a payload: a Long for a scalar, and hex for a run of bytes. */
final class Row {
    private final List<Leaf> leaves;
    private final Map<String, Object> values = new HashMap<>();
    private final Map<String, NavigableMap<Long, Row>> items = new HashMap<>();

    /** Reads a record's group of whole numbers into a row. */
    interface Wholes {
        void read(Bits in, Row row);
    }

    Row(List<Leaf> leaves) {
        this.leaves = leaves;
        for (Leaf leaf : leaves) {
            values.put(leaf.name(), leaf.initial());
            items.put(leaf.name(), new TreeMap<>());
        }
    }

    static String hex(byte[] bytes) {
        return HexFormat.of().formatHex(bytes);
    }

    /** A row with all that differs from the defaults. */
    static Row whole(Bits in, List<Leaf> leaves) {
        Row row = new Row(leaves);
        row.read(in, Row::absolute, true);
        return row;
    }

    static void absolute(Bits in, Row row) {
        in.subset(row.group(true)).forEach(leaf -> row.readValue(in, leaf));
    }

    void takeWholes(Row from) {
        group(true).forEach(leaf -> setWhole(leaf, from.number(leaf)));
    }

    Row copy() {
        Row copy = new Row(leaves);
        copy.values.putAll(values);
        items.forEach((name, held) -> copy.items.get(name).putAll(held));
        return copy;
    }

    /**
     * Reads {@code values} and the items, and returns whether there were whole numbers.
     *
     * @param current whether the items that this row holds are those that the record applies to
     */
    boolean read(Bits in, Wholes wholes, boolean current) {
        boolean wholesLikelier = !group(true).isEmpty()
                && leaves.stream().noneMatch(leaf -> leaf.kind() == Kind.FLOAT || leaf.kind() == Kind.DOUBLE);
        boolean hasWholes;
        boolean hasOthers;
        if (in.bit()) {
            hasWholes = wholesLikelier;
            hasOthers = !wholesLikelier;
        } else if (in.bit()) {
            hasWholes = !wholesLikelier;
            hasOthers = wholesLikelier;
        } else {
            hasWholes = in.bit();
            hasOthers = hasWholes;
        }
        List<Leaf> others = hasOthers ? in.subset(group(false)) : List.of();
        others.forEach(leaf -> readValue(in, leaf));
        if (hasWholes) {
            wholes.read(in, this);
        }
        others.stream().filter(leaf -> leaf.kind().isCollection()).forEach(leaf -> readItems(in, leaf, current));
        return hasWholes;
    }

    /** Steps 2 to 4 of the differences. With no prediction, {@code prior} is {@code base}. */
    void readDifferences(Bits in, Row base, Row prior, long lag, long span) {
        List<Leaf> remaining = new ArrayList<>();
        for (Leaf leaf : group(true)) {
            long value = base.number(leaf);
            long expected = (value - prior.number(leaf)) * lag / Math.max(1, span);
            if (expected == 0) {
                remaining.add(leaf);
            } else if (in.bit()) {
                value += expected + signed(in.golomb(Math.max(0, lengthOf(Math.abs(expected)) - 2)) + 1);
            } else if (in.bit()) {
                value += expected;
            }
            setWhole(leaf, value);
        }
        in.subset(remaining).forEach(leaf -> setWhole(leaf, base.number(leaf) + signed(in.sized() + 1)));
    }

    /** Every value by name, with an item's id in its brackets. */
    Map<String, String> contents() {
        Map<String, String> contents = new LinkedHashMap<>();
        for (Leaf leaf : leaves) {
            Map<Long, Row> held = items.get(leaf.name());
            contents.put(
                    leaf.name(), String.valueOf(leaf.kind().isCollection() ? held.size() : values.get(leaf.name())));
            held.forEach((id, item) ->
                    item.contents().forEach((name, value) -> contents.put(name.replace("[]", "[" + id + "]"), value)));
        }
        return contents;
    }

    private void readValue(Bits in, Leaf leaf) {
        switch (leaf.kind()) {
            case BOOLEAN, INTEGER, ENUM, QUANTISED -> {
                long range = leaf.max() - leaf.min();
                setWhole(
                        leaf,
                        Long.compareUnsigned(range, 4096) < 0
                                ? leaf.min() + in.u(lengthOf(range))
                                : (long) leaf.initial() + signed(in.sized()));
            }
            case FLOAT -> values.put(leaf.name(), (long) (int) in.u(32));
            case DOUBLE -> values.put(leaf.name(), in.u(64));
            case REFERENCE -> values.put(leaf.name(), in.handle());
            case STRING, BYTES -> {
                byte[] bytes = in.bytes(within(in.golomb(3), 0, leaf.max()));
                wellFormed(leaf.kind() == Kind.BYTES || Arrays.equals(bytes, new String(bytes, UTF_8).getBytes(UTF_8)));
                values.put(leaf.name(), hex(bytes));
            }
            case ARRAY, KEYED -> {}
        }
    }

    private void readItems(Bits in, Leaf collection, boolean current) {
        boolean array = collection.kind() == Kind.ARRAY;
        NavigableMap<Long, Row> before = items.get(collection.name());
        NavigableMap<Long, Row> after = in.bit() ? new TreeMap<>() : new TreeMap<>(before);
        long length = array ? in.sized() : 1L << 62;
        long id = -1;
        for (long count = within(in.golomb(0), 0, Integer.MAX_VALUE); count > 0; count--) {
            id = within(id + 1 + in.golomb(0), id + 1, length - 1);
            if (array || in.bit()) {
                wellFormed(!current || before.containsKey(id) || before.ceilingKey(id) == null);
                after.put(id, whole(in, collection.item()));
            } else {
                after.remove(id);
            }
        }
        after.tailMap(length).clear();
        wellFormed(!current || (after.size() <= collection.max() && (!array || after.size() == length)));
        items.put(collection.name(), after);
    }

    private List<Leaf> group(boolean whole) {
        return leaves.stream().filter(leaf -> leaf.kind().isWhole() == whole).toList();
    }

    private long number(Leaf leaf) {
        return (long) values.get(leaf.name());
    }

    private void setWhole(Leaf leaf, long value) {
        values.put(leaf.name(), within(value, leaf.min(), leaf.max()));
    }
}
