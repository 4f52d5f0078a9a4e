package io.shadowring.layout;

import static io.shadowring.layout.ActorReader.NO_ACTOR;
import static io.shadowring.layout.ActorReader.NO_ITEM;

import java.util.List;

/** A handle to 2 floats. Read each through its own handle, as in {@code position.x().get(replica, actor)}. */
public final class Vec2Property extends Property {
    private final FloatProperty x;
    private final FloatProperty y;

    Vec2Property(String name, FloatProperty x, FloatProperty y) {
        super(name, List.of(x.cmd, y.cmd));
        this.x = x;
        this.y = y;
    }

    public FloatProperty x() {
        return x;
    }

    public FloatProperty y() {
        return y;
    }

    public void set(ActorWriter to, long actor, float newX, float newY) {
        setItem(to, actor, NO_ITEM, newX, newY);
    }

    public void set(Payload event, float newX, float newY) {
        setItem(event, NO_ACTOR, NO_ITEM, newX, newY);
    }

    /** Writes the vector of an item. It has its own name so that an item is never taken for a component. */
    public void setItem(ActorWriter to, long actor, long item, float newX, float newY) {
        y.require(newY);
        x.set(to, actor, item, newX);
        y.set(to, actor, item, newY);
    }
}
