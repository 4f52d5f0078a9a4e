package io.shadowring.layout;

import static io.shadowring.layout.ActorReader.NO_ACTOR;
import static io.shadowring.layout.ActorReader.NO_ITEM;

import java.util.List;

/**
 * A handle to a rotation. It takes any finite quaternion but zero, and reads back the unit quaternion of the same
 * rotation, which may have the opposite sign. {@code get} fills an array with x, y, z and w, and returns it.
 */
public final class QuaternionProperty extends Property {
    private static final int COMPONENTS = 4;

    QuaternionProperty(String name, List<Cmd> cmds) {
        super(name, cmds);
    }

    public float[] get(ActorReader from, long actor, float[] xyzw) {
        return get(from, actor, NO_ITEM, xyzw);
    }

    public float[] get(Payload event, float[] xyzw) {
        return get(event, NO_ACTOR, NO_ITEM, xyzw);
    }

    public float[] get(ActorReader from, long actor, long item, float[] xyzw) {
        int largest = (int) from.load(cmd, actor, item);
        double squares = 0;
        for (int i = 0, leaf = 1; i < COMPONENTS; i++) {
            if (i != largest) {
                Cmd small = cmds().get(leaf++);
                double value = small.toDouble(from.load(small, actor, item));
                xyzw[i] = (float) value;
                squares += value * value;
            }
        }
        xyzw[largest] = (float) Math.sqrt(Math.max(0, 1 - squares));
        return xyzw;
    }

    public void set(ActorWriter to, long actor, float x, float y, float z, float w) {
        setItem(to, actor, NO_ITEM, x, y, z, w);
    }

    public void set(Payload event, float x, float y, float z, float w) {
        setItem(event, NO_ACTOR, NO_ITEM, x, y, z, w);
    }

    /** Writes the rotation of an item. It has its own name so that an item is never taken for a component. */
    public void setItem(ActorWriter to, long actor, long item, float x, float y, float z, float w) {
        double norm = Math.sqrt((double) x * x + (double) y * y + (double) z * z + (double) w * w);
        if (norm == 0 || !Double.isFinite(norm)) {
            throw new IllegalArgumentException(
                    "not a rotation: property=" + name() + " x=" + x + " y=" + y + " z=" + z + " w=" + w);
        }
        int largest = 0;
        for (int i = 1; i < COMPONENTS; i++) {
            if (Math.abs(component(i, x, y, z, w)) > Math.abs(component(largest, x, y, z, w))) {
                largest = i;
            }
        }
        double scale = Math.signum(component(largest, x, y, z, w)) / norm;
        to.store(cmd, actor, item, largest);
        for (int i = 0, leaf = 1; i < COMPONENTS; i++) {
            if (i != largest) {
                Cmd small = cmds().get(leaf++);
                to.store(small, actor, item, small.quantise(component(i, x, y, z, w) * scale));
            }
        }
    }

    private static float component(int index, float x, float y, float z, float w) {
        return index == 0 ? x : index == 1 ? y : index == 2 ? z : w;
    }
}
