package io.shadowring.bench.simulate;

import io.shadowring.layout.ActorReader;
import io.shadowring.layout.Cmd;
import io.shadowring.layout.Shape;
import java.util.Arrays;
import java.util.List;
import java.util.StringJoiner;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** The immutable values of an actor, an item or an event. */
final class Row {
    private final Shape shape;
    private final Value[] byCell;

    private Row(Shape shape, Value[] byCell) {
        this.shape = shape;
        this.byCell = byCell;
    }

    static Row of(Shape shape, Function<Cmd, Value> values) {
        Value[] byCell = new Value[shape.cellBytes() / Shape.CELL_BYTES];
        for (Cmd cmd : shape.cmds()) {
            byCell[cmd.cell()] = values.apply(cmd);
        }
        return new Row(shape, byCell);
    }

    static Row defaults(Shape shape) {
        return of(shape, Value::defaultOf);
    }

    static Row read(ActorReader from, Shape shape, long actor, long item) {
        return of(shape, cmd -> Value.read(from, cmd, actor, item));
    }

    List<Cmd> cmds() {
        return shape.cmds();
    }

    Value get(Cmd cmd) {
        return byCell[cmd.cell()];
    }

    long bits(Cmd scalar) {
        return ((Value.Bits) get(scalar)).bits();
    }

    Value.Items items(Cmd collection) {
        return (Value.Items) get(collection);
    }

    /** A leaf of an actor's row or, if the leaf is of a collection, of one of its items. */
    Value get(Cmd cmd, long item) {
        Cmd collection = cmd.collection();
        return collection == null ? get(cmd) : items(collection).row(item).get(cmd);
    }

    Row with(Cmd cmd, Value value) {
        Value[] copy = byCell.clone();
        copy[cmd.cell()] = value;
        return new Row(shape, copy);
    }

    /** Replaces what {@link #get(Cmd, long)} reads. */
    Row with(Cmd cmd, long item, Value value) {
        Cmd collection = cmd.collection();
        if (collection == null) {
            return with(cmd, value);
        }
        Value.Items items = items(collection);
        return with(collection, items.with(item, items.row(item).with(cmd, value)));
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Row row && Arrays.equals(byCell, row.byCell);
    }

    @Override
    public int hashCode() {
        return Arrays.hashCode(byCell);
    }

    @Override
    public String toString() {
        StringJoiner text = new StringJoiner(" ", "(", ")");
        cmds().forEach(cmd -> text.add(cmd.name() + "=" + get(cmd)));
        return text.toString();
    }
}
