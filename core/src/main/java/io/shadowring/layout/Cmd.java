package io.shadowring.layout;

import java.nio.charset.StandardCharsets;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One leaf of a layout, with its type and its place in a row. Game code uses typed properties instead; cmds serve
 * tools that handle any layout, through {@link ActorReader#bits} and its neighbours.
 */
@SuppressWarnings("InvalidBlockTag") // Javadoc allows @hidden on any member.
public final class Cmd {
    private final String name;
    private final Spec spec;
    private final int layoutId;
    private final int id;
    private final int parent;
    private final Audience audience;
    private final @Nullable Cmd collection;
    private final int cell;
    // Copied out of the spec, since the hot paths read them.
    private final Kind kind;
    private final long min;
    private final long max;
    private final double scale;
    private final boolean wide;
    private final boolean plain;
    private int offset;
    private @Nullable Shape items;

    Cmd(String name, Spec spec, Draft place) {
        this.name = name;
        this.spec = spec;
        layoutId = place.layoutId();
        id = place.cmds().size();
        parent = place.parentIndex();
        audience = place.audience();
        collection = place.collection();
        kind = spec.kind();
        min = spec.min();
        max = spec.max();
        scale = Spec.scaleOf(spec.step());
        wide = spec.kind().isScalar() && (min < Integer.MIN_VALUE || max > Integer.MAX_VALUE);
        plain = spec.kind().isScalar() && collection == null && audience != Audience.INITIAL_ONLY;
        cell = place.takeCell(wide);
        offset = cell * Shape.CELL_BYTES;
    }

    /** The path from the layout: {@code pose.position.x}, {@code slots[2]}, {@code bag[].count}. */
    public String name() {
        return name;
    }

    public Kind kind() {
        return kind;
    }

    /** The index in {@link RepLayout#cmds()}. */
    public int id() {
        return id;
    }

    /** The {@link RepLayout#id()} of its layout. */
    public int layoutId() {
        return layoutId;
    }

    /** The index of its parent in {@link RepLayout#parents()}. */
    public int parent() {
        return parent;
    }

    public Audience audience() {
        return audience;
    }

    /** The lowest bits allowed. */
    public long min() {
        return min;
    }

    /** The highest bits allowed, or the greatest length in bytes or items. */
    public long max() {
        return max;
    }

    /** The step of a quantised cmd, otherwise 0. */
    public double step() {
        return spec.step();
    }

    /** The names of an enum's constants. */
    public List<String> labels() {
        return spec.labels();
    }

    public long defaultBits() {
        return spec.defaultBits();
    }

    public byte[] defaultBytes() {
        return spec.defaultBytes().getBytes(StandardCharsets.ISO_8859_1);
    }

    /** The collection whose items have this cmd, or null if the actor itself has it. */
    public @Nullable Cmd collection() {
        return collection;
    }

    /** The shape of this collection's items. */
    public Shape items() {
        if (items == null) {
            throw new IllegalStateException("not a collection: property=" + name);
        }
        return items;
    }

    /**
     * Its first cell in the row, which is also its bit in a changelist.
     *
     * @hidden
     */
    public int cell() {
        return cell;
    }

    /** The byte offset of its value in the row. */
    public int offset() {
        return offset;
    }

    /** Whether its bits take 8 bytes instead of 4. */
    public boolean isWide() {
        return wide;
    }

    /**
     * For the engine: whether it is a scalar of the actor itself that may be written at any time.
     *
     * @hidden
     */
    public boolean isPlain() {
        return plain;
    }

    /** The number that some bits of a numeric cmd stand for. */
    public double toDouble(long bits) {
        return switch (kind()) {
            case QUANTISED -> scale >= 1 ? bits / scale : bits * spec.step();
            case FLOAT -> Float.intBitsToFloat((int) bits);
            case DOUBLE -> Double.longBitsToDouble(bits);
            default -> (double) bits;
        };
    }

    /**
     * The whole number of steps nearest to a value.
     *
     * @throws IllegalArgumentException if that is outside the range, or the value is NaN
     */
    public long quantise(double value) {
        long steps = Math.round(value * scale);
        if (steps < min || steps > max || Double.isNaN(value)) {
            throw outOfRange(Double.toString(value));
        }
        return steps;
    }

    /** Some bits of a scalar cmd as a person would write the value. */
    public String format(long bits) {
        return switch (kind()) {
            case BOOLEAN -> Boolean.toString(bits != 0);
            case ENUM -> bits >= 0 && bits < labels().size() ? labels().get((int) bits) : Long.toString(bits);
            case FLOAT -> Float.toString((float) toDouble(bits));
            case QUANTISED, DOUBLE -> Double.toString(toDouble(bits));
            default -> Long.toString(bits);
        };
    }

    /** Its name, type and default. */
    @Override
    public String toString() {
        String type = switch (kind()) {
            case INTEGER -> " min=" + min + " max=" + max;
            case QUANTISED -> " min=" + format(min) + " max=" + format(max) + " step=" + step();
            case ENUM -> " " + labels();
            case STRING, BYTES, ARRAY, KEYED -> " max=" + max;
            default -> "";
        };
        String value = kind().isScalar() ? format(defaultBits()) : new String(defaultBytes(), StandardCharsets.UTF_8);
        return name + " (" + kind() + type + (value.isEmpty() ? "" : " default=" + value) + " " + audience + ")";
    }

    /**
     * Checks that this cmd can hold some bits.
     *
     * @throws IllegalArgumentException if they are outside its range
     * @hidden
     */
    public void requireBits(long bits) {
        if (bits < min || bits > max) {
            throw outOfRange(Long.toString(bits));
        }
    }

    void requireLength(long length) {
        if (length < 0 || length > max) {
            throw new IllegalArgumentException(
                    "length is outside the range: property=" + name + " length=" + length + " max=" + max);
        }
    }

    Spec spec() {
        return spec;
    }

    void placeInTail(int tailOffset) {
        offset = tailOffset;
    }

    void shapeItems(Shape shape) {
        items = shape;
    }

    private IllegalArgumentException outOfRange(String value) {
        return new IllegalArgumentException("value is outside the range: property=" + name + " value=" + value + " min="
                + format(min) + " max=" + format(max));
    }
}
