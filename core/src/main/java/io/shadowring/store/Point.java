package io.shadowring.store;

/** A place on the map, as two floats in a long. */
public final class Point {
    public static final long NOWHERE = of(Float.NaN, Float.NaN);

    private Point() {}

    public static long of(float x, float y) {
        return (long) Float.floatToRawIntBits(x) << 32 | Integer.toUnsignedLong(Float.floatToRawIntBits(y));
    }

    public static float x(long point) {
        return Float.intBitsToFloat((int) (point >>> 32));
    }

    public static float y(long point) {
        return Float.intBitsToFloat((int) point);
    }
}
