package io.shadowring.smoothing;

import io.shadowring.offheap.Memory;

/** The value a fraction of the way from one sample to the next. */
final class Blend {
    static final int QUATERNION_FLOATS = 4;

    private static final double TURN = 2 * Math.PI;
    /** Above this cosine the arc is too short to divide by its sine, and a straight line is as good. */
    private static final double NEARLY_PARALLEL = 1 - 1e-6;

    private Blend() {}

    /** There is no line to or from NaN or infinity, so those change in one step. */
    static double number(double from, double to, double fraction) {
        return fraction > 0 && Double.isFinite(to - from) ? from + (to - from) * fraction : from;
    }

    /** By the short way, from 0 up to a full turn. */
    static float angle(double from, double to, double fraction) {
        double angle = from + Math.IEEEremainder(to - from, TURN) * fraction;
        float wrapped = (float) (angle - TURN * Math.floor(angle / TURN));
        return wrapped < TURN ? wrapped : 0;
    }

    /** At a steady rate along the short arc between the unit quaternions at two addresses. */
    static float[] rotation(long from, long to, double fraction, float[] xyzw) {
        double cosine = 0;
        for (int i = 0; i < QUATERNION_FLOATS; i++) {
            cosine += component(from, i) * component(to, i);
        }
        double fromWeight = 1 - fraction;
        double toWeight = fraction;
        if (Math.abs(cosine) < NEARLY_PARALLEL) {
            double arc = Math.acos(Math.abs(cosine));
            fromWeight = Math.sin(fromWeight * arc) / Math.sin(arc);
            toWeight = Math.sin(toWeight * arc) / Math.sin(arc);
        }
        // A quaternion and its negative are one rotation.
        toWeight = Math.copySign(toWeight, cosine);
        for (int i = 0; i < QUATERNION_FLOATS; i++) {
            xyzw[i] = (float) (fromWeight * component(from, i) + toWeight * component(to, i));
        }
        return xyzw;
    }

    private static double component(long quaternion, int index) {
        return Memory.getFloat(quaternion + (long) index * Float.BYTES);
    }
}
