package io.shadowring.bench.simulate;

import static io.shadowring.layout.ActorReader.NO_ITEM;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import io.shadowring.layout.ActorReader;
import io.shadowring.layout.ActorWriter;
import io.shadowring.layout.Cmd;
import io.shadowring.layout.Kind;
import java.util.Collections;
import java.util.HexFormat;
import java.util.NavigableMap;
import java.util.TreeMap;
import org.agrona.concurrent.UnsafeBuffer;

/** The immutable value of one leaf. */
sealed interface Value {
    /** A scalar. */
    record Bits(long bits) implements Value {
        @Override
        public String toString() {
            return Long.toString(bits);
        }
    }

    /** A string's UTF-8 or a byte string, with one char for each byte. */
    record Bytes(String latin1) implements Value {
        static Bytes of(byte[] bytes) {
            return new Bytes(new String(bytes, ISO_8859_1));
        }

        byte[] toArray() {
            return latin1.getBytes(ISO_8859_1);
        }

        @Override
        public String toString() {
            return "#" + HexFormat.of().formatHex(toArray());
        }
    }

    /** A collection, by index or id. */
    record Items(NavigableMap<Long, Row> rows) implements Value {
        static final Items NONE = new Items(Collections.emptyNavigableMap());

        Row row(long item) {
            return requireNonNull(rows.get(item));
        }

        Items with(long item, Row row) {
            NavigableMap<Long, Row> copy = new TreeMap<>(rows);
            copy.put(item, row);
            return new Items(copy);
        }

        /** In an array the later elements move down. */
        Items without(Cmd collection, long item) {
            NavigableMap<Long, Row> copy = new TreeMap<>(rows);
            if (collection.kind() == Kind.ARRAY) {
                rows.tailMap(item, false).forEach((index, row) -> copy.put(index - 1, row));
            }
            copy.remove(collection.kind() == Kind.ARRAY ? rows.lastKey() : Long.valueOf(item));
            return new Items(copy);
        }

        @Override
        public String toString() {
            return rows.toString();
        }
    }

    static Value defaultOf(Cmd cmd) {
        if (cmd.kind().isScalar()) {
            return new Bits(cmd.defaultBits());
        }
        return cmd.kind().isBytes() ? Bytes.of(cmd.defaultBytes()) : Items.NONE;
    }

    static Value read(ActorReader from, Cmd cmd, long actor, long item) {
        if (cmd.kind().isScalar()) {
            return new Bits(from.bits(cmd, actor, item));
        }
        if (cmd.kind().isBytes()) {
            byte[] bytes = new byte[from.length(cmd, actor, item)];
            from.getBytes(cmd, actor, item, new UnsafeBuffer(bytes), 0);
            return Bytes.of(bytes);
        }
        NavigableMap<Long, Row> rows = new TreeMap<>();
        for (long id = from.nextItem(cmd, actor, NO_ITEM); id != NO_ITEM; id = from.nextItem(cmd, actor, id)) {
            rows.put(id, Row.read(from, cmd.items(), actor, id));
        }
        Check.WHOLE_ACTORS.require(rows.size() == from.size(cmd, actor), () -> "wrong size of " + cmd.name());
        return new Items(rows);
    }

    /** Writes a value that is no collection. */
    static void write(ActorWriter to, Cmd cmd, long actor, long item, Value value) {
        if (value instanceof Bits scalar) {
            to.putBits(cmd, actor, item, scalar.bits());
            return;
        }
        byte[] bytes = ((Bytes) value).toArray();
        if (cmd.kind() == Kind.STRING) {
            to.putText(cmd, actor, item, new String(bytes, UTF_8));
        } else {
            to.putBytes(cmd, actor, item, new UnsafeBuffer(bytes), 0, bytes.length);
        }
    }
}
