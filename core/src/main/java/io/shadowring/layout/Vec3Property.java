package io.shadowring.layout;

import static io.shadowring.layout.ActorReader.NO_ACTOR;
import static io.shadowring.layout.ActorReader.NO_ITEM;

import io.shadowring.offheap.Memory;
import java.util.List;

/** A handle to 3 floats. Read each through its own handle, as in {@code position.x().get(replica, actor)}. */
public final class Vec3Property extends Property {
    private final FloatProperty x;
    private final FloatProperty y;
    private final FloatProperty z;
    /** Then one check and one mark serve all three. */
    private final boolean adjacentFloats;

    Vec3Property(String name, FloatProperty x, FloatProperty y, FloatProperty z) {
        super(name, List.of(x.cmd, y.cmd, z.cmd));
        this.x = x;
        this.y = y;
        this.z = z;
        adjacentFloats = x.exact && y.exact && z.exact && z.cmd.cell() == x.cmd.cell() + 2;
    }

    public FloatProperty x() {
        return x;
    }

    public FloatProperty y() {
        return y;
    }

    public FloatProperty z() {
        return z;
    }

    public void set(ActorWriter to, long actor, float newX, float newY, float newZ) {
        setItem(to, actor, NO_ITEM, newX, newY, newZ);
    }

    public void set(Payload event, float newX, float newY, float newZ) {
        setItem(event, NO_ACTOR, NO_ITEM, newX, newY, newZ);
    }

    /** Writes the vector of an item. It has its own name so that an item is never taken for a component. */
    public void setItem(ActorWriter to, long actor, long item, float newX, float newY, float newZ) {
        if (adjacentFloats) {
            // A mark covers the cells before the one it names, and none after.
            long at = to.edit(z.cmd, actor, item) - 2 * Float.BYTES;
            Memory.putFloat(at, newX);
            Memory.putFloat(at + Float.BYTES, newY);
            Memory.putFloat(at + 2 * Float.BYTES, newZ);
        } else {
            setEach(to, actor, item, newX, newY, newZ);
        }
    }

    private void setEach(ActorWriter to, long actor, long item, float newX, float newY, float newZ) {
        y.require(newY);
        z.require(newZ);
        x.set(to, actor, item, newX);
        y.set(to, actor, item, newY);
        z.set(to, actor, item, newZ);
    }
}
