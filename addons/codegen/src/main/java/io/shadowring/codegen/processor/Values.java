package io.shadowring.codegen.processor;

import com.palantir.javapoet.ClassName;
import com.palantir.javapoet.CodeBlock;
import com.palantir.javapoet.ParameterizedTypeName;
import com.palantir.javapoet.TypeName;
import io.shadowring.codegen.Bits;
import io.shadowring.codegen.Default;
import io.shadowring.codegen.MaxBytes;
import io.shadowring.codegen.Quantised;
import io.shadowring.codegen.Range;
import io.shadowring.layout.AngleProperty;
import io.shadowring.layout.BooleanProperty;
import io.shadowring.layout.BytesProperty;
import io.shadowring.layout.DoubleProperty;
import io.shadowring.layout.EnumProperty;
import io.shadowring.layout.FloatProperty;
import io.shadowring.layout.IntProperty;
import io.shadowring.layout.LongProperty;
import io.shadowring.layout.PropertyType;
import io.shadowring.layout.ReferenceProperty;
import io.shadowring.layout.StringProperty;
import io.shadowring.layout.Types;
import io.shadowring.layout.ValueType;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import javax.lang.model.element.ElementKind;
import javax.lang.model.element.TypeElement;

/** Reads the types that are single values, with their ranges and defaults, from the annotations on one method. */
final class Values {
    private static final int ANGLE_BITS = 16;
    private static final int QUATERNION_BITS = 12;

    /** A call to {@link Types}, as source and as its result. */
    private record Call<P, V>(CodeBlock code, ValueType<P, V> probe) {
        static <P, V> Call<P, V> of(ValueType<P, V> probe, String factory, Number... arguments) {
            CodeBlock list = Arrays.stream(arguments).map(Values::literal).collect(CodeBlock.joining(", "));
            return new Call<>(CodeBlock.of("$T.$L($L)", Types.class, factory, list), probe);
        }

        Call<P, V> withDefault(V value, CodeBlock source) {
            return new Call<>(CodeBlock.of("$L.withDefault($L)", code, source), probe.withDefault(value));
        }

        Type scalar(Class<P> handle, TypeName value) {
            return new Type.Scalar(code, probe, ClassName.get(handle), value);
        }
    }

    private final Marks marks;

    Values(Marks marks) {
        this.marks = marks;
    }

    Type bool() {
        Function<String, Boolean> parse = text -> Boolean.valueOf(oneOf(List.of("true", "false"), text));
        return defaulted(Call.of(Types.bool(), "bool"), 0, 1, parse, Values::literal)
                .scalar(BooleanProperty.class, TypeName.BOOLEAN);
    }

    /** A byte, a short or an int, which are all read and written as ints. */
    Type integer(int bits) {
        ValueType<IntProperty, Integer> whole =
                bits == Byte.SIZE ? Types.int8() : bits == Short.SIZE ? Types.int16() : Types.int32();
        Call<IntProperty, Integer> call = marks.take(Range.class)
                .map(range -> {
                    int min = fitting(range.min(), bits);
                    int max = fitting(range.max(), bits);
                    return Call.of(Types.ranged(min, max), "ranged", min, max);
                })
                .orElse(Call.of(whole, "int" + bits));
        return defaulted(call, 0, 1, Integer::valueOf, Values::literal).scalar(IntProperty.class, TypeName.INT);
    }

    Type int64() {
        Call<LongProperty, Long> call = marks.take(Range.class)
                .map(range ->
                        Call.of(Types.rangedLong(range.min(), range.max()), "rangedLong", range.min(), range.max()))
                .orElse(Call.of(Types.int64(), "int64"));
        return defaulted(call, 0, 1, Long::valueOf, Values::literal).scalar(LongProperty.class, TypeName.LONG);
    }

    Type float32() {
        return component(0, 1).scalar(FloatProperty.class, TypeName.FLOAT);
    }

    Type float64() {
        Call<DoubleProperty, Double> call = steps(0, 1)
                .map(s -> Call.of(Types.quantisedDouble(s[0], s[1], s[2]), "quantisedDouble", s))
                .orElse(Call.of(Types.float64(), "float64"));
        return defaulted(call, 0, 1, text -> fitting(Double.valueOf(text), text), Values::literal)
                .scalar(DoubleProperty.class, TypeName.DOUBLE);
    }

    Type vector(String... axes) {
        List<Call<FloatProperty, Float>> parts = IntStream.range(0, axes.length)
                .mapToObj(axis -> component(axis, axes.length))
                .toList();
        boolean alike = parts.stream().map(Call::code).distinct().count() == 1;
        CodeBlock arguments =
                parts.stream().map(Call::code).limit(alike ? 1 : axes.length).collect(CodeBlock.joining(", "));
        PropertyType<?> probe = axes.length == 2
                ? Types.vec2(parts.get(0).probe(), parts.get(1).probe())
                : Types.vec3(
                        parts.get(0).probe(), parts.get(1).probe(), parts.get(2).probe());
        return new Type.Vector(CodeBlock.of("$T.vec$L($L)", Types.class, axes.length, arguments), probe, List.of(axes));
    }

    Type angle() {
        int bits = marks.take(Bits.class).map(Bits::value).orElse(ANGLE_BITS);
        CodeBlock code = CodeBlock.of("$T.angle($L)", Types.class, bits);
        return new Type.Scalar(code, Types.angle(bits), ClassName.get(AngleProperty.class), TypeName.FLOAT);
    }

    Type quaternion() {
        return new Type.Rotation(marks.take(Bits.class).map(Bits::value).orElse(QUATERNION_BITS));
    }

    Type reference() {
        CodeBlock code = CodeBlock.of("$T.reference()", Types.class);
        return new Type.Scalar(code, Types.reference(), ClassName.get(ReferenceProperty.class), TypeName.LONG);
    }

    Type text() {
        int max = marks.require(MaxBytes.class, "a String").value();
        Function<String, String> parse = text -> {
            if (!StandardCharsets.UTF_8.newEncoder().canEncode(text)) {
                throw new Mistake("the default has an unpaired surrogate");
            }
            return text;
        };
        Call<StringProperty, String> call =
                defaulted(Call.of(Types.string(max), "string", max), 0, 1, parse, text -> CodeBlock.of("$S", text));
        return new Type.Text(call.code(), call.probe());
    }

    Type bytes(int max) {
        HexFormat hex = HexFormat.of();
        Function<byte[], CodeBlock> source =
                value -> CodeBlock.of("$T.of().parseHex($S)", HexFormat.class, hex.formatHex(value));
        Call<BytesProperty, byte[]> call =
                defaulted(Call.of(Types.bytes(max), "bytes", max), 0, 1, hex::parseHex, source);
        return new Type.Bytes(call.code(), call.probe());
    }

    /** The user's enum is not compiled yet, so an integer of the same range is checked in its place. */
    Type enumOf(TypeElement type) {
        ClassName name = ClassName.get(type);
        List<String> constants = type.getEnclosedElements().stream()
                .filter(member -> member.getKind() == ElementKind.ENUM_CONSTANT)
                .map(member -> member.getSimpleName().toString())
                .toList();
        if (constants.isEmpty()) {
            throw new Mistake("the enum " + name.simpleName() + " has no constants");
        }
        Call<IntProperty, Integer> call = defaulted(
                new Call<>(
                        CodeBlock.of("$T.enumOf($T.class)", Types.class, name), Types.ranged(0, constants.size() - 1)),
                0,
                1,
                text -> constants.indexOf(oneOf(constants, text)),
                index -> CodeBlock.of("$T.$L", name, constants.get(index)));
        return new Type.Scalar(
                call.code(), call.probe(), ParameterizedTypeName.get(ClassName.get(EnumProperty.class), name), name);
    }

    /** A number or a boolean as Java source. */
    static CodeBlock literal(Object value) {
        if (value instanceof Number number && !Double.isFinite(number.doubleValue())) {
            double special = number.doubleValue();
            String constant = Double.isNaN(special) ? "NaN" : special > 0 ? "POSITIVE_INFINITY" : "NEGATIVE_INFINITY";
            return CodeBlock.of("$T.$L", value.getClass(), constant);
        }
        return CodeBlock.of("$L$L", value, value instanceof Float ? "f" : value instanceof Long ? "L" : "");
    }

    private Call<FloatProperty, Float> component(int axis, int axes) {
        Call<FloatProperty, Float> call = steps(axis, axes)
                .map(s -> Call.of(Types.quantisedFloat(s[0], s[1], s[2]), "quantisedFloat", s))
                .orElse(Call.of(Types.float32(), "float32"));
        return defaulted(call, axis, axes, text -> fitting(Float.valueOf(text), text), Values::literal);
    }

    /** The minimum, maximum and step of one axis. */
    private Optional<Double[]> steps(int axis, int axes) {
        return marks.take(Quantised.class)
                .map(quantised -> Stream.of(quantised.min(), quantised.max(), quantised.step())
                        .map(values -> values[indexOf(axis, axes, values.length, Quantised.class)])
                        .toArray(Double[]::new));
    }

    private <P, V> Call<P, V> defaulted(
            Call<P, V> call, int axis, int axes, Function<String, V> parse, Function<V, CodeBlock> source) {
        Optional<String[]> texts = marks.take(Default.class).map(Default::value);
        if (texts.isEmpty()) {
            return call;
        }
        String text = texts.get()[indexOf(axis, axes, texts.get().length, Default.class)];
        try {
            V value = parse.apply(text);
            return call.withDefault(value, source.apply(value));
        } catch (IllegalArgumentException e) {
            throw notOfItsType(text);
        }
    }

    private static int indexOf(int axis, int axes, int given, Class<?> annotation) {
        if (given != 1 && given != axes) {
            throw new Mistake("@" + annotation.getSimpleName() + " takes one value"
                    + (axes > 1 ? ", or one for each of the " + axes + " axes" : "") + ": values=" + given);
        }
        return given == 1 ? 0 : axis;
    }

    private static String oneOf(List<String> allowed, String text) {
        if (!allowed.contains(text)) {
            throw new Mistake("the default must be one of " + allowed + ": default=" + text);
        }
        return text;
    }

    private static int fitting(long bound, int bits) {
        if (bound < -(1L << (bits - 1)) || bound >= 1L << (bits - 1)) {
            throw new Mistake("the range does not fit in " + bits + " bits: value=" + bound);
        }
        return (int) bound;
    }

    /** Parsing rounds a number that is too large to infinity, which is allowed only if it was asked for. */
    private static <N extends Number> N fitting(N value, String text) {
        if (Double.isInfinite(value.doubleValue()) && !text.contains("Infinity")) {
            throw notOfItsType(text);
        }
        return value;
    }

    private static Mistake notOfItsType(String text) {
        return new Mistake("the default is not a value of its type: default=" + text);
    }
}
