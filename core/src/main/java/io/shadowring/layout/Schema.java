package io.shadowring.layout;

import java.nio.ByteBuffer;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** The layouts and events of a game. A server and its clients must have the same ones, in the same order. */
public final class Schema {
    /** The most layouts, and the most events. */
    public static final int MAX_TYPES = 4096;
    /** The longest result of {@link #toBytes()}. */
    public static final int MAX_BYTES = 1 << 22;

    private final List<RepLayout> layouts;
    private final List<EventType> events;
    private final IdentityHashMap<RepLayout, Integer> layoutIndices = new IdentityHashMap<>();
    private final IdentityHashMap<EventType, Integer> eventIndices = new IdentityHashMap<>();
    private final byte[] bytes;
    private final long fingerprint;

    private Schema(List<RepLayout> layouts, List<EventType> events) {
        this.layouts = List.copyOf(layouts);
        this.events = List.copyOf(events);
        List<String> problems = new ArrayList<>();
        index(layouts, RepLayout::name, layoutIndices, problems);
        index(events, EventType::name, eventIndices, problems);
        bytes = SchemaCodec.write(layouts, events);
        if (bytes.length > MAX_BYTES) {
            problems.add("the schema is over the limit: bytes=" + bytes.length + " limit=" + MAX_BYTES);
        }
        if (!problems.isEmpty()) {
            throw new SchemaException(problems);
        }
        try {
            fingerprint = ByteBuffer.wrap(MessageDigest.getInstance("SHA-256").digest(bytes))
                    .getLong();
        } catch (NoSuchAlgorithmException e) {
            throw new IllegalStateException("every JVM has SHA-256", e);
        }
    }

    public static Schema of(RepLayout... layouts) {
        return of(List.of(layouts), List.of());
    }

    public static Schema of(List<RepLayout> layouts, List<EventType> events) {
        return new Schema(layouts, events);
    }

    /**
     * Rebuilds a schema from {@link #toBytes()}. Its layouts have no typed handles; use their {@link Cmd}s.
     *
     * @throws SchemaException if the bytes are not a valid schema
     */
    public static Schema fromBytes(byte[] bytes) {
        return SchemaCodec.read(bytes);
    }

    public List<RepLayout> layouts() {
        return layouts;
    }

    public List<EventType> events() {
        return events;
    }

    /** The index of a layout, which must be in this schema. */
    public int indexOf(RepLayout layout) {
        return required(layoutIndices.get(layout), layout);
    }

    /** The index of an event type, which must be in this schema. */
    public int indexOf(EventType event) {
        return required(eventIndices.get(event), event);
    }

    /** All that both sides must agree on. Relevance, position, priority and send interval are the server's alone. */
    public byte[] toBytes() {
        return bytes.clone();
    }

    /** A hash of {@link #toBytes()}. */
    public long fingerprint() {
        return fingerprint;
    }

    /**
     * Checks that a client's schema is the same as this one.
     *
     * @throws SchemaException naming the layouts, properties and events that differ
     */
    public void requireSame(Schema client) {
        if (client.fingerprint != fingerprint) {
            throw new SchemaException(SchemaDiff.between(this, client));
        }
    }

    private static int required(@Nullable Integer index, Object type) {
        if (index == null) {
            throw new IllegalArgumentException("not in the schema: type=" + type);
        }
        return index;
    }

    private static <T> void index(
            List<T> types, Function<T, String> name, Map<T, Integer> indices, List<String> problems) {
        if (types.size() > MAX_TYPES) {
            problems.add("too many types: count=" + types.size() + " limit=" + MAX_TYPES);
        }
        Set<String> names = new HashSet<>();
        for (T type : types) {
            if (!names.add(name.apply(type))) {
                problems.add(name.apply(type) + ": is in the schema twice");
            }
            indices.put(type, indices.size());
        }
    }
}
