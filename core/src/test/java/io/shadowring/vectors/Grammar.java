package io.shadowring.vectors;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.ByteBuffer;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.List;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** A schema, read from its bytes. */
record Grammar(List<Layout> layouts, List<Event> events, long fingerprint) {
    enum Kind {
        BOOLEAN,
        INTEGER,
        ENUM,
        QUANTISED,
        FLOAT,
        DOUBLE,
        REFERENCE,
        STRING,
        BYTES,
        ARRAY,
        KEYED;

        boolean isWhole() {
            return compareTo(QUANTISED) <= 0;
        }

        boolean isCollection() {
            return this == ARRAY || this == KEYED;
        }
    }

    /** {@code initial} is a value as {@link Row} holds it. */
    record Leaf(String name, Kind kind, long min, long max, Object initial, List<Leaf> item) {}

    record Layout(String name, List<Leaf> leaves) {}

    record Event(Layout payload, boolean toClient, boolean reliable) {}

    static Grammar read(byte[] bytes) {
        Bits in = new Bits(bytes);
        Bits.wellFormed(in.u(32) == 1);
        List<Layout> layouts = list(in, () -> layout(in));
        List<Event> events = list(in, () -> new Event(layout(in), in.u(8) == 0, in.u(8) == 0));
        in.end();
        try {
            byte[] hash = MessageDigest.getInstance("SHA-256").digest(bytes);
            return new Grammar(layouts, events, ByteBuffer.wrap(hash).getLong());
        } catch (NoSuchAlgorithmException e) {
            throw new AssertionError(e);
        }
    }

    private static Layout layout(Bits in) {
        String name = text(in);
        List<List<Leaf>> parents = list(in, () -> {
            text(in);
            in.u(8);
            return list(in, () -> leaf(in));
        });
        return new Layout(name, parents.stream().flatMap(List::stream).toList());
    }

    private static Leaf leaf(Bits in) {
        String name = text(in);
        Kind kind = Kind.values()[(int) in.u(8)];
        long min = in.u(64);
        long max = in.u(64);
        in.u(64);
        long bits = in.u(64);
        byte[] bytes = in.bytes(in.u(32));
        list(in, () -> text(in));
        List<Leaf> item = kind.isCollection() ? list(in, () -> leaf(in)) : List.of();
        return new Leaf(name, kind, min, max, kind == Kind.STRING || kind == Kind.BYTES ? Row.hex(bytes) : bits, item);
    }

    private static String text(Bits in) {
        return new String(in.bytes(in.u(32)), UTF_8);
    }

    private static <T> List<T> list(Bits in, Supplier<T> element) {
        return Stream.generate(element).limit(in.u(32)).toList();
    }
}
