package io.shadowring.layout;

import java.util.List;

/**
 * The values that a cmd can hold. {@code min} and {@code max} bound its bits, or its length; the default of a run of
 * bytes is held as Latin-1 text, one char for each byte.
 */
record Spec(Kind kind, long min, long max, double step, long defaultBits, String defaultBytes, List<String> labels) {
    static Spec of(Kind kind, long min, long max) {
        return new Spec(kind, min, max, 0, Math.max(min, Math.min(max, 0)), "", List.of());
    }

    /** The multiples of a step from the one nearest to {@code min} to the one nearest to {@code max}. */
    static Spec quantised(double min, double max, double step) {
        double scale = scaleOf(step);
        boolean numbers = !Double.isNaN(min) && !Double.isNaN(max);
        Spec range = of(Kind.QUANTISED, numbers ? Math.round(min * scale) : Long.MIN_VALUE, Math.round(max * scale));
        return new Spec(Kind.QUANTISED, range.min, range.max, step, range.defaultBits, "", List.of());
    }

    /** Steps per unit; whole for a step such as 0.01, so that 7 steps read back as 0.07 and not 0.07000000000000001. */
    static double scaleOf(double step) {
        double whole = Math.rint(1 / step);
        return 1 / whole == step ? whole : 1 / step;
    }

    Spec withDefault(long bits, String bytes) {
        return new Spec(kind, min, max, step, bits, bytes, labels);
    }

    Spec withLabels(List<String> names) {
        return new Spec(kind, min, max, step, defaultBits, defaultBytes, List.copyOf(names));
    }
}
