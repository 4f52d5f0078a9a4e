package io.shadowring.layout;

import io.shadowring.layout.EventType.Delivery;
import io.shadowring.layout.EventType.Direction;
import java.io.ByteArrayOutputStream;
import java.nio.BufferUnderflowException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Supplier;

/** A schema as bytes; docs/wire-format.md has the grammar. */
final class SchemaCodec {
    /** The version of this encoding and of the packets that the schema goes with. */
    private static final int VERSION = 1;

    private SchemaCodec() {}

    static byte[] write(List<RepLayout> layouts, List<EventType> events) {
        Writer out = new Writer();
        out.count(VERSION);
        out.count(layouts.size());
        layouts.forEach(out::layout);
        out.count(events.size());
        for (EventType event : events) {
            out.layout(event.payload());
            out.constant(event.direction());
            out.constant(event.delivery());
        }
        return out.bytes.toByteArray();
    }

    static Schema read(byte[] bytes) {
        if (bytes.length > Schema.MAX_BYTES) {
            throw invalid("it is over the limit of " + Schema.MAX_BYTES + " bytes");
        }
        Reader in = new Reader(ByteBuffer.wrap(bytes).order(ByteOrder.LITTLE_ENDIAN));
        try {
            int version = in.buffer.getInt();
            if (version != VERSION) {
                throw invalid("version=" + version + " supported=" + VERSION);
            }
            Schema schema = Schema.of(
                    in.list(in::layout),
                    in.list(() -> new EventType(
                            in.layout(), in.constant(Direction.values()), in.constant(Delivery.values()))));
            if (!Arrays.equals(schema.toBytes(), bytes)) {
                throw invalid("it has stray bytes");
            }
            return schema;
        } catch (BufferUnderflowException e) {
            throw invalid("it is cut short");
        }
    }

    private static SchemaException invalid(String cause) {
        return new SchemaException(List.of("not a valid schema: " + cause));
    }

    private static final class Writer {
        // Not an Agrona buffer, so that describing a game needs no JVM flag.
        private final ByteArrayOutputStream bytes = new ByteArrayOutputStream();

        void layout(RepLayout layout) {
            text(layout.name(), StandardCharsets.UTF_8);
            count(layout.parents().size());
            for (Parent parent : layout.parents()) {
                text(parent.name(), StandardCharsets.UTF_8);
                constant(parent.audience());
                cmds(parent.cmds().stream()
                        .filter(cmd -> cmd.collection() == null)
                        .toList());
            }
        }

        void cmds(List<Cmd> cmds) {
            count(cmds.size());
            for (Cmd cmd : cmds) {
                text(cmd.name(), StandardCharsets.UTF_8);
                constant(cmd.kind());
                number(cmd.min());
                number(cmd.max());
                number(Double.doubleToLongBits(cmd.step()));
                number(cmd.defaultBits());
                text(cmd.spec().defaultBytes(), StandardCharsets.ISO_8859_1);
                count(cmd.labels().size());
                cmd.labels().forEach(label -> text(label, StandardCharsets.UTF_8));
                if (cmd.kind().isCollection()) {
                    cmds(cmd.items().cmds());
                }
            }
        }

        void constant(Enum<?> value) {
            bytes.write((int) EnumProperty.bitsOf(value));
        }

        void count(int value) {
            littleEndian(value, Integer.BYTES);
        }

        void number(long value) {
            littleEndian(value, Long.BYTES);
        }

        void littleEndian(long value, int length) {
            for (int i = 0; i < length; i++) {
                bytes.write((int) (value >>> Byte.SIZE * i));
            }
        }

        void text(String value, Charset charset) {
            byte[] encoded = value.getBytes(charset);
            count(encoded.length);
            bytes.writeBytes(encoded);
        }
    }

    private record Reader(ByteBuffer buffer) {
        RepLayout layout() {
            RepLayout.Builder builder = RepLayout.builder(text(StandardCharsets.UTF_8));
            Draft draft = builder.draft;
            list(() -> draft.parent(
                    text(StandardCharsets.UTF_8), constant(Audience.values()), () -> list(() -> cmd(draft))));
            return builder.build();
        }

        Cmd cmd(Draft draft) {
            String name = text(StandardCharsets.UTF_8);
            Spec spec = new Spec(
                    constant(Kind.values()),
                    buffer.getLong(),
                    buffer.getLong(),
                    buffer.getDouble(),
                    buffer.getLong(),
                    text(StandardCharsets.ISO_8859_1),
                    List.copyOf(list(() -> text(StandardCharsets.UTF_8))));
            if (!isConsistent(spec) || (spec.kind().isCollection() && draft.collection() != null)) {
                throw invalid("no type has the range or default of property=" + name);
            }
            Cmd cmd = draft.cmd(name, spec);
            if (spec.kind().isCollection()) {
                draft.items(cmd, () -> list(() -> cmd(draft)));
            }
            return cmd;
        }

        static boolean isConsistent(Spec spec) {
            byte[] bytes = spec.defaultBytes().getBytes(StandardCharsets.ISO_8859_1);
            boolean full = spec.min() == Long.MIN_VALUE && spec.max() == Long.MAX_VALUE;
            return switch (spec.kind()) {
                case INTEGER, QUANTISED -> true;
                case BOOLEAN -> spec.min() == 0 && spec.max() == 1;
                case ENUM -> spec.min() == 0 && spec.max() == spec.labels().size() - 1;
                case FLOAT -> spec.min() == Integer.MIN_VALUE && spec.max() == Integer.MAX_VALUE;
                case DOUBLE -> full;
                case REFERENCE -> full && spec.defaultBits() == 0;
                case STRING ->
                    spec.min() == 0
                            && Arrays.equals(
                                    bytes, new String(bytes, StandardCharsets.UTF_8).getBytes(StandardCharsets.UTF_8));
                case BYTES, ARRAY, KEYED -> spec.min() == 0;
            };
        }

        <T> List<T> list(Supplier<T> element) {
            List<T> elements = new ArrayList<>();
            for (int left = count(); left > 0; left--) {
                elements.add(element.get());
            }
            return elements;
        }

        <E> E constant(E[] constants) {
            int index = Byte.toUnsignedInt(buffer.get());
            if (index >= constants.length) {
                throw invalid("unknown constant=" + index);
            }
            return constants[index];
        }

        String text(Charset charset) {
            byte[] bytes = new byte[count()];
            buffer.get(bytes);
            return new String(bytes, charset);
        }

        int count() {
            int count = buffer.getInt();
            if (count < 0 || count > buffer.remaining()) {
                throw new BufferUnderflowException();
            }
            return count;
        }
    }
}
