package io.shadowring.send;

import io.shadowring.store.Point;
import io.shadowring.store.Slots;
import io.shadowring.store.Store;
import io.shadowring.wire.Handles;

/**
 * How much an actor deserves a connection's budget: its weight, times the ticks it has waited. The weight is its
 * priority, halved at a set distance from the viewpoint and never below an eighth, which is what bounds the wait.
 */
record Urgency(float halfDistance) {
    private static final float LEAST_SCALE = 0.125f;

    float weight(Store store, int slot, long viewpoint) {
        long entry = store.slots.entry(slot);
        if (Float.isNaN(Point.x(viewpoint))) {
            return Slots.priority(entry);
        }
        // Not validated: a torn position only changes the order of sending.
        long locator = Slots.locator(entry);
        long position = store.formats[Slots.layout(locator)].position(Slots.block(locator));
        float dx = Point.x(position) - Point.x(viewpoint);
        float dy = Point.y(position) - Point.y(viewpoint);
        float scale = halfDistance / (halfDistance + (float) Math.sqrt(dx * dx + dy * dy));
        return Slots.priority(entry) * (Float.isNaN(scale) ? 1 : Math.max(LEAST_SCALE, scale));
    }

    /** A long that orders as the score does, and among equal scores puts the lower slot first. */
    static long key(float score, int slot) {
        return (long) Float.floatToRawIntBits(score) << 32 | (Handles.SLOT_LIMIT - slot);
    }

    static float score(long key) {
        return Float.intBitsToFloat((int) (key >>> 32));
    }

    static int slot(long key) {
        return Handles.SLOT_LIMIT - (int) key;
    }
}
