package io.shadowring.layout;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** A layout while it is being declared: it places each cmd and gathers every mistake. */
final class Draft {
    private static final AtomicInteger LAYOUT_IDS = new AtomicInteger();
    private static final long EXACT_IN_DOUBLE = 1L << 53;

    private final String name;
    private final int layoutId = LAYOUT_IDS.incrementAndGet();
    private final List<Cmd> cmds = new ArrayList<>();
    private final List<Parent> parents = new ArrayList<>();
    private final Set<String> paths = new HashSet<>();
    private final List<String> errors = new ArrayList<>();
    private Audience audience = Audience.EVERYONE;
    private @Nullable Cmd collection;
    private List<Cmd> row = new ArrayList<>();
    private int cells;
    private int depth;
    private @Nullable Fields openStruct;

    Draft(String name) {
        this.name = name;
        if (name.isBlank() || name.length() > RepLayout.MAX_NAME_LENGTH) {
            errors.add("a layout's name must have from 1 to " + RepLayout.MAX_NAME_LENGTH + " characters");
        }
    }

    String name() {
        return name;
    }

    int layoutId() {
        return layoutId;
    }

    List<Cmd> cmds() {
        return cmds;
    }

    List<Parent> parents() {
        return parents;
    }

    int parentIndex() {
        return parents.size();
    }

    Audience audience() {
        return audience;
    }

    @Nullable
    Cmd collection() {
        return collection;
    }

    int takeCell(boolean wide) {
        int cell = wide ? cells + (cells & 1) : cells;
        cells = cell + (wide ? 2 : 1);
        return cell;
    }

    void error(String path, String problem) {
        errors.add(name + "." + path + ": " + problem);
    }

    /** Declares a top-level property, whose cmds {@code declare} adds. */
    <P> P parent(String parentName, Audience parentAudience, Supplier<P> declare) {
        requireOutsideStructs();
        audience = parentAudience;
        int first = cmds.size();
        P handle = declare.get();
        if (cmds.size() == first) {
            error(parentName, "has no members");
        } else {
            parents.add(new Parent(parentName, cmds.subList(first, cmds.size())));
        }
        return handle;
    }

    <P> P member(String prefix, String member, PropertyType<P> type) {
        String path = prefix + member;
        if (member.isBlank()) {
            error(path, "has no name");
        } else if (!paths.add(path)) {
            error(path, "is declared twice");
        }
        if (depth == RepLayout.MAX_DEPTH) {
            error(path, "is nested deeper than the limit of " + RepLayout.MAX_DEPTH);
            throw new SchemaException(errors);
        }
        depth++;
        P handle = type.declare(this, path);
        depth--;
        return handle;
    }

    /** Declares a struct. A member added later would have a handle but no place in the row. */
    <P> P struct(String path, Function<Fields, P> members) {
        Fields outer = openStruct;
        openStruct = new Fields() {
            @Override
            public <M> M add(String member, PropertyType<M> type) {
                if (!equals(openStruct)) {
                    throw new IllegalStateException(
                            "a struct takes members only from its own function, while that runs:" + " layout=" + name
                                    + " struct=" + path + " member=" + member);
                }
                return member(path + ".", member, type);
            }
        };
        try {
            return members.apply(openStruct);
        } finally {
            openStruct = outer;
        }
    }

    Cmd cmd(String path, Spec spec) {
        if (cmds.size() == RepLayout.MAX_CMDS) {
            error(path, "is past the limit of " + RepLayout.MAX_CMDS + " leaves in a layout");
            throw new SchemaException(errors);
        }
        Cmd cmd = new Cmd(path, spec, this);
        check(cmd);
        cmds.add(cmd);
        row.add(cmd);
        return cmd;
    }

    /** Declares the item of the collection that was just declared. */
    <P> P items(Cmd owner, Supplier<P> declare) {
        Cmd outer = collection;
        List<Cmd> outerRow = row;
        int outerCells = cells;
        collection = owner;
        row = new ArrayList<>();
        cells = 0;
        P handle = declare.get();
        Shape shape = shape(owner.name());
        owner.shapeItems(shape);
        if (row.isEmpty()) {
            error(owner.name(), "its items have no members");
        } else if (owner.max() > RepLayout.MAX_COLLECTION_BYTES / shape.itemBytes()) {
            error(
                    owner.name(),
                    "could outgrow the limit of " + RepLayout.MAX_COLLECTION_BYTES + " bytes: max=" + owner.max()
                            + " itemBytes=" + shape.itemBytes());
        }
        collection = outer;
        row = outerRow;
        cells = outerCells;
        return handle;
    }

    /** The actor's shape, or every mistake found. */
    Shape finish() {
        requireOutsideStructs();
        Shape shape = shape("*");
        long full = cmds.stream()
                .filter(cmd -> cmd.kind().isCollection())
                .mapToLong(cmd -> cmd.max() * cmd.items().itemBytes())
                .sum();
        if (errors.isEmpty() && full > RepLayout.MAX_COLLECTION_BYTES) {
            error(
                    "*",
                    "its collections together could outgrow the limit of " + RepLayout.MAX_COLLECTION_BYTES + " bytes");
        }
        if (!errors.isEmpty()) {
            throw new SchemaException(errors);
        }
        return shape;
    }

    private void requireOutsideStructs() {
        if (depth != 0) {
            throw new IllegalStateException(
                    "the builder cannot be used inside a struct's function, or after one threw: layout=" + name);
        }
    }

    private Shape shape(String path) {
        Shape shape = new Shape(row, cells);
        if (shape.rowBytes() > RepLayout.MAX_ROW_BYTES) {
            error(path, "the row is over the limit: bytes=" + shape.rowBytes() + " limit=" + RepLayout.MAX_ROW_BYTES);
        }
        return shape;
    }

    private void check(Cmd cmd) {
        String path = cmd.name();
        Kind kind = cmd.kind();
        if (path.length() > RepLayout.MAX_NAME_LENGTH) {
            error(path, "the name is over " + RepLayout.MAX_NAME_LENGTH + " characters");
        }
        if (kind.isCollection() && collection != null) {
            error(path, "a collection cannot be inside another; use a fixed array, or a reference to another actor");
        }
        if (!kind.isScalar()) {
            int limit = kind.isBytes() ? RepLayout.MAX_ROW_BYTES : RepLayout.MAX_COLLECTION_BYTES;
            if (cmd.max() < 1 || cmd.max() > limit) {
                error(path, "the maximum length must be from 1 to " + limit + ": max=" + cmd.max());
            } else if (cmd.spec().defaultBytes().length() > cmd.max()) {
                error(path, "the default is longer than the maximum of " + cmd.max() + " bytes");
            }
        } else if (kind == Kind.QUANTISED && !(cmd.step() > 0 && Double.isFinite(cmd.step()))) {
            error(path, "the step must be a positive number: step=" + cmd.step());
        } else if (kind == Kind.QUANTISED && (cmd.min() < -EXACT_IN_DOUBLE || cmd.max() > EXACT_IN_DOUBLE)) {
            error(path, "the range must be finite, and within 2^53 steps of zero");
        } else if (cmd.min() > cmd.max()) {
            error(path, "the range is empty: min=" + cmd.format(cmd.min()) + " max=" + cmd.format(cmd.max()));
        } else if (cmd.defaultBits() < cmd.min() || cmd.defaultBits() > cmd.max()) {
            error(path, "the default is outside the range: " + cmd);
        }
    }
}
