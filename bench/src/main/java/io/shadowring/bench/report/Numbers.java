package io.shadowring.bench.report;

import java.math.BigDecimal;
import java.math.MathContext;
import java.util.Locale;

/** Figures as people read them, the same in every locale. */
public final class Numbers {
    private static final double MEBIBYTE = 1 << 20;

    private Numbers() {}

    /** Three significant digits, or all the whole ones with thousands marked. */
    public static String format(double value) {
        if (!Double.isFinite(value) || Math.abs(value) >= 100) {
            return String.format(Locale.ROOT, "%,.0f", value);
        }
        return BigDecimal.valueOf(value)
                .round(new MathContext(3))
                .stripTrailingZeros()
                .toPlainString();
    }

    public static String mebibytes(long bytes) {
        return format(bytes / MEBIBYTE) + " MiB";
    }
}
