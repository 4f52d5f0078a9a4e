package io.shadowring.bench.trace;

import java.math.BigDecimal;
import java.util.Locale;
import java.util.regex.Pattern;

/** How one cell is written. A spelling counts as a number only if reading it as one loses nothing a user meant. */
enum Spelling {
    BOOLEAN,
    /** A whole number that both a long and a double hold. */
    SMALL_INTEGER,
    /** A whole number that only a long holds. */
    LONG_INTEGER,
    /** A whole number that only a double holds. */
    DOUBLE_INTEGER,
    POINT_DECIMAL,
    /** NaN, an infinity, -0 or 1e5: a double, under either decimal mark. */
    PLAIN_DECIMAL,
    COMMA_DECIMAL,
    /** Such as 1,234, where the comma may be a decimal mark or may group thousands. */
    COMMA_AMBIGUOUS,
    TEXT;

    private static final int DIGITS_A_DOUBLE_HOLDS = 15;
    private static final int DIGITS_OF_LARGEST_DOUBLE = 309;
    private static final Pattern DECIMAL =
            Pattern.compile("[+-]?((0|[1-9]\\d*+)([.,]\\d*+)?|\\.\\d++)([eE][+-]?\\d++)?");
    private static final Pattern ZERO = Pattern.compile("[+-]?[0.,]++([eE].*)?");
    private static final Pattern NOT_FINITE = Pattern.compile("[+-]?(nan|inf|infinity)", Pattern.CASE_INSENSITIVE);
    private static final Pattern THOUSANDS = Pattern.compile("[+-]?[1-9]\\d{0,2},\\d{3}");

    /** Classifies a cell that is stripped and not empty. */
    static Spelling of(String cell) {
        int start = cell.charAt(0) == '-' || cell.charAt(0) == '+' ? 1 : 0;
        int end = start;
        while (end < cell.length() && cell.charAt(end) >= '0' && cell.charAt(end) <= '9') {
            end++;
        }
        if (end == cell.length() && end > start) {
            return ofDigits(cell, start);
        }
        if (cell.equalsIgnoreCase("true") || cell.equalsIgnoreCase("false")) {
            return BOOLEAN;
        }
        if (!DECIMAL.matcher(cell).matches()) {
            return NOT_FINITE.matcher(cell).matches() ? PLAIN_DECIMAL : TEXT;
        }
        double value = decimal(cell);
        if (Double.isInfinite(value) || (value == 0 && !ZERO.matcher(cell).matches())) {
            return TEXT;
        }
        if (cell.indexOf(',') >= 0) {
            return THOUSANDS.matcher(cell).matches() ? COMMA_AMBIGUOUS : COMMA_DECIMAL;
        }
        return cell.indexOf('.') >= 0 ? POINT_DECIMAL : PLAIN_DECIMAL;
    }

    /** The value of a cell with any numeric spelling. */
    static double decimal(String cell) {
        if (!Character.isLetter(cell.charAt(cell.length() - 1))) {
            return Double.parseDouble(cell.replace(',', '.'));
        }
        if (cell.toLowerCase(Locale.ROOT).endsWith("nan")) {
            return Double.NaN;
        }
        return cell.charAt(0) == '-' ? Double.NEGATIVE_INFINITY : Double.POSITIVE_INFINITY;
    }

    private static Spelling ofDigits(String cell, int start) {
        int digits = cell.length() - start;
        if (cell.charAt(start) == '0') {
            return digits > 1 ? TEXT : cell.charAt(0) == '-' ? PLAIN_DECIMAL : SMALL_INTEGER;
        }
        if (digits <= DIGITS_A_DOUBLE_HOLDS) {
            return SMALL_INTEGER;
        }
        if (digits >= DIGITS_OF_LARGEST_DOUBLE) {
            return TEXT;
        }
        BigDecimal value = new BigDecimal(cell);
        boolean fitsDouble = new BigDecimal(value.doubleValue()).compareTo(value) == 0;
        if (value.toBigInteger().bitLength() < Long.SIZE) {
            return fitsDouble ? SMALL_INTEGER : LONG_INTEGER;
        }
        return fitsDouble ? DOUBLE_INTEGER : TEXT;
    }
}
