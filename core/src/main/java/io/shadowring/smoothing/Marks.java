package io.shadowring.smoothing;

import io.shadowring.layout.ActorReader;
import io.shadowring.layout.Cmd;
import io.shadowring.layout.Property;
import io.shadowring.layout.QuaternionProperty;
import io.shadowring.layout.RepLayout;
import io.shadowring.offheap.Memory;
import io.shadowring.replica.Changes;
import java.util.ArrayList;
import java.util.List;

/** The marked properties of one layout, and where a sample keeps each. */
final class Marks {
    /** How a leaf is kept and read. */
    enum Mode {
        NUMBER,
        ANGLE,
        ROTATION,
        HELD
    }

    final RepLayout layout;

    private final List<Cmd> scalars = new ArrayList<>();
    private final List<QuaternionProperty> rotations = new ArrayList<>();
    private final List<Property> teleports = new ArrayList<>();
    private final Mode[] modes;
    private final int[] offsets;
    private final float[] xyzw = new float[Blend.QUATERNION_FLOATS];
    private int sampleBytes = Track.VALUES;

    Marks(RepLayout layout) {
        this.layout = layout;
        modes = new Mode[layout.cmds().size()];
        offsets = new int[modes.length];
    }

    int sampleBytes() {
        return sampleBytes;
    }

    void add(Property property, Mode mode) {
        if (mode == Mode.ROTATION) {
            rotations.add((QuaternionProperty) property);
            place(property.cmd(), mode, Blend.QUATERNION_FLOATS * Float.BYTES);
            return;
        }
        for (Cmd cmd : property.cmds()) {
            scalars.add(cmd);
            place(cmd, mode, Long.BYTES);
        }
    }

    void addTeleport(Property property) {
        teleports.add(property);
    }

    boolean isTeleport(Changes changes) {
        for (int i = 0; i < teleports.size(); i++) {
            if (changes.contains(teleports.get(i))) {
                return true;
            }
        }
        return false;
    }

    /** Copies an actor's marked values to a sample. */
    void capture(ActorReader from, long actor, long sample) {
        for (int i = 0; i < scalars.size(); i++) {
            Cmd cmd = scalars.get(i);
            Memory.putLong(sample + offsets[cmd.id()], from.bits(cmd, actor, ActorReader.NO_ITEM));
        }
        for (int i = 0; i < rotations.size(); i++) {
            QuaternionProperty rotation = rotations.get(i);
            rotation.get(from, actor, xyzw);
            for (int c = 0; c < xyzw.length; c++) {
                Memory.putFloat(sample + offsets[rotation.cmd().id()] + (long) c * Float.BYTES, xyzw[c]);
            }
        }
    }

    /** Where a sample keeps a leaf, which must be marked in this way. */
    int offset(Cmd cmd, Mode mode) {
        if (cmd.layoutId() != layout.id()) {
            throw new IllegalArgumentException(
                    "the property is of another layout: property=" + cmd.name() + " layout=" + layout);
        }
        if (modes[cmd.id()] != mode) {
            throw new IllegalArgumentException("the property is not marked for this read: property=" + cmd.name()
                    + " read=" + mode + " marked=" + (modes[cmd.id()] == null ? "no" : modes[cmd.id()]));
        }
        return offsets[cmd.id()];
    }

    private void place(Cmd cmd, Mode mode, int bytes) {
        if (modes[cmd.id()] != null) {
            throw new IllegalArgumentException("the property is marked twice: property=" + cmd.name());
        }
        modes[cmd.id()] = mode;
        offsets[cmd.id()] = sampleBytes;
        sampleBytes += bytes;
    }
}
