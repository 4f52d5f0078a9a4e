package io.shadowring.layout;

import io.shadowring.offheap.Utf8;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Function;

/**
 * The types that a property can have.
 *
 * <p>Writing a value that a property cannot hold throws {@link IllegalArgumentException} and changes nothing. Nothing
 * is wrapped, clamped or truncated.
 */
public final class Types {
    private Types() {}

    public static ValueType<BooleanProperty, Boolean> bool() {
        return new ValueType<>(Spec.of(Kind.BOOLEAN, 0, 1), BooleanProperty::new, (s, v) -> bits(s, v ? 1 : 0));
    }

    public static ValueType<IntProperty, Integer> int8() {
        return ranged(Byte.MIN_VALUE, Byte.MAX_VALUE);
    }

    public static ValueType<IntProperty, Integer> int16() {
        return ranged(Short.MIN_VALUE, Short.MAX_VALUE);
    }

    public static ValueType<IntProperty, Integer> int32() {
        return ranged(Integer.MIN_VALUE, Integer.MAX_VALUE);
    }

    public static ValueType<LongProperty, Long> int64() {
        return rangedLong(Long.MIN_VALUE, Long.MAX_VALUE);
    }

    /** An int from {@code min} to {@code max}, both included. */
    public static ValueType<IntProperty, Integer> ranged(int min, int max) {
        return new ValueType<>(Spec.of(Kind.INTEGER, min, max), IntProperty::new, (s, v) -> bits(s, v));
    }

    /** A long from {@code min} to {@code max}, both included. */
    public static ValueType<LongProperty, Long> rangedLong(long min, long max) {
        return new ValueType<>(Spec.of(Kind.INTEGER, min, max), LongProperty::new, Types::bits);
    }

    /** A float kept bit for bit, NaN and -0.0 included. */
    public static ValueType<FloatProperty, Float> float32() {
        Spec spec = Spec.of(Kind.FLOAT, Integer.MIN_VALUE, Integer.MAX_VALUE);
        return new ValueType<>(spec, FloatProperty::new, (s, v) -> bits(s, Float.floatToRawIntBits(v)));
    }

    /** A double kept bit for bit, NaN and -0.0 included. */
    public static ValueType<DoubleProperty, Double> float64() {
        Spec spec = Spec.of(Kind.DOUBLE, Long.MIN_VALUE, Long.MAX_VALUE);
        return new ValueType<>(spec, DoubleProperty::new, (s, v) -> bits(s, Double.doubleToRawLongBits(v)));
    }

    /** A float rounded to the nearest multiple of {@code step}, as are the two ends of its range. */
    public static ValueType<FloatProperty, Float> quantisedFloat(double min, double max, double step) {
        return new ValueType<>(Spec.quantised(min, max, step), FloatProperty::new, (s, v) -> steps(s, v));
    }

    /** A double rounded to the nearest multiple of {@code step}, as are the two ends of its range. */
    public static ValueType<DoubleProperty, Double> quantisedDouble(double min, double max, double step) {
        return new ValueType<>(Spec.quantised(min, max, step), DoubleProperty::new, Types::steps);
    }

    /** A direction in radians, kept as one of {@code 2^bits} positions on the circle. From 1 to 24 bits. */
    public static PropertyType<AngleProperty> angle(int bits) {
        return new PropertyType<>((draft, path) -> {
            long positions = 1L << checkedBits(draft, path, bits, 1);
            Spec spec = new Spec(Kind.QUANTISED, 0, positions - 1, 2 * Math.PI / positions, 0, "", List.of());
            return new AngleProperty(draft.cmd(path, spec));
        });
    }

    /** A constant of an enum, by default the first. Both sides must have the same constants in the same order. */
    public static <E extends Enum<E>> ValueType<EnumProperty<E>, E> enumOf(Class<E> type) {
        E[] constants = type.getEnumConstants();
        Spec spec = Spec.of(Kind.ENUM, 0, constants.length - 1L)
                .withLabels(Arrays.stream(constants).map(Enum::name).toList());
        return new ValueType<>(
                spec, cmd -> new EnumProperty<>(cmd, constants), (s, v) -> bits(s, EnumProperty.bitsOf(v)));
    }

    /** Text of at most {@code maxBytes} bytes of UTF-8. Each row reserves that many. */
    public static ValueType<StringProperty, String> string(int maxBytes) {
        return new ValueType<>(Spec.of(Kind.STRING, 0, maxBytes), StringProperty::new, Types::text);
    }

    /** At most {@code maxBytes} bytes. Each row reserves that many. */
    public static ValueType<BytesProperty, byte[]> bytes(int maxBytes) {
        return new ValueType<>(Spec.of(Kind.BYTES, 0, maxBytes), BytesProperty::new, Types::bytes);
    }

    /** Another actor, or none. */
    public static PropertyType<ReferenceProperty> reference() {
        Spec spec = Spec.of(Kind.REFERENCE, Long.MIN_VALUE, Long.MAX_VALUE);
        return new PropertyType<>((draft, path) -> new ReferenceProperty(draft.cmd(path, spec)));
    }

    public static PropertyType<Vec2Property> vec2(ValueType<FloatProperty, Float> component) {
        return vec2(component, component);
    }

    public static PropertyType<Vec2Property> vec2(
            ValueType<FloatProperty, Float> x, ValueType<FloatProperty, Float> y) {
        return new PropertyType<>(
                (draft, path) -> new Vec2Property(path, x.declare(draft, path + ".x"), y.declare(draft, path + ".y")));
    }

    public static PropertyType<Vec3Property> vec3(ValueType<FloatProperty, Float> component) {
        return vec3(component, component, component);
    }

    public static PropertyType<Vec3Property> vec3(
            ValueType<FloatProperty, Float> x, ValueType<FloatProperty, Float> y, ValueType<FloatProperty, Float> z) {
        return new PropertyType<>((draft, path) -> new Vec3Property(
                path, x.declare(draft, path + ".x"), y.declare(draft, path + ".y"), z.declare(draft, path + ".z")));
    }

    /** A rotation, by default none, kept as its three smallest components in {@code bits} each. From 2 to 24 bits. */
    public static PropertyType<QuaternionProperty> quaternion(int bits) {
        return new PropertyType<>((draft, path) -> {
            long steps = (1L << (checkedBits(draft, path, bits, 2) - 1)) - 1;
            Spec small = new Spec(Kind.QUANTISED, -steps, steps, Math.sqrt(0.5) / steps, 0, "", List.of());
            return new QuaternionProperty(
                    path,
                    List.of(
                            draft.cmd(path + ".largest", bits(Spec.of(Kind.INTEGER, 0, 3), 3)),
                            draft.cmd(path + ".a", small),
                            draft.cmd(path + ".b", small),
                            draft.cmd(path + ".c", small)));
        });
    }

    /**
     * A struct. {@code members} declares its members and returns whatever holds their handles, and runs again wherever
     * the type is declared.
     *
     * <pre>{@code
     * record Stack(IntProperty item, IntProperty count) {}
     * PropertyType<Stack> stack = Types.struct(s -> new Stack(s.add("item", int16()), s.add("count", ranged(0, 99))));
     * }</pre>
     */
    public static <P> PropertyType<P> struct(Function<Fields, P> members) {
        return new PropertyType<>((draft, path) -> draft.struct(path, members));
    }

    /** Exactly {@code length} elements, each with a handle of its own. */
    public static <P> PropertyType<List<P>> fixedArray(PropertyType<P> element, int length) {
        return new PropertyType<>((draft, path) -> {
            if (length < 1 || length > RepLayout.MAX_CMDS) {
                draft.error(path, "the length must be from 1 to " + RepLayout.MAX_CMDS + ": length=" + length);
            }
            List<P> handles = new ArrayList<>();
            for (int i = 0; i < (length > RepLayout.MAX_CMDS ? 1 : Math.max(1, length)); i++) {
                handles.add(draft.member(path, "[" + i + "]", element));
            }
            return List.copyOf(handles);
        });
    }

    /** Up to {@code maxLength} elements, named by index and sent one by one. Memory follows the length. */
    public static <P> PropertyType<ArrayProperty<P>> array(PropertyType<P> element, int maxLength) {
        return new PropertyType<>((draft, path) -> {
            Cmd cmd = draft.cmd(path, Spec.of(Kind.ARRAY, 0, maxLength));
            return new ArrayProperty<>(cmd, draft.items(cmd, () -> draft.member(path, "[]", element)));
        });
    }

    /** Up to {@code maxItems} items, named by ids that never change or repeat. Memory follows their number. */
    public static <P> PropertyType<KeyedProperty<P>> keyed(PropertyType<P> item, int maxItems) {
        return new PropertyType<>((draft, path) -> {
            Cmd cmd = draft.cmd(path, Spec.of(Kind.KEYED, 0, maxItems));
            return new KeyedProperty<>(cmd, draft.items(cmd, () -> draft.member(path, "[]", item)));
        });
    }

    private static int checkedBits(Draft draft, String path, int bits, int fewest) {
        int most = 24;
        if (bits < fewest || bits > most) {
            draft.error(path, "bits must be from " + fewest + " to " + most + ": bits=" + bits);
            return most;
        }
        return bits;
    }

    private static Spec bits(Spec spec, long bits) {
        return spec.withDefault(bits, "");
    }

    private static Spec steps(Spec spec, double value) {
        return bits(spec, Double.isNaN(value) ? Long.MAX_VALUE : Math.round(value * Spec.scaleOf(spec.step())));
    }

    private static Spec text(Spec spec, String value) {
        if (Utf8.length(value) < 0) {
            throw new IllegalArgumentException("a default has an unpaired surrogate");
        }
        return bytes(spec, value.getBytes(StandardCharsets.UTF_8));
    }

    private static Spec bytes(Spec spec, byte[] value) {
        return spec.withDefault(0, new String(value, StandardCharsets.ISO_8859_1));
    }
}
