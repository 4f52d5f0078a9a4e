package io.shadowring.smoothing;

import io.shadowring.layout.AngleProperty;
import io.shadowring.layout.BooleanProperty;
import io.shadowring.layout.Cmd;
import io.shadowring.layout.DoubleProperty;
import io.shadowring.layout.EnumProperty;
import io.shadowring.layout.FloatProperty;
import io.shadowring.layout.IntProperty;
import io.shadowring.layout.LongProperty;
import io.shadowring.layout.Property;
import io.shadowring.layout.QuaternionProperty;
import io.shadowring.layout.RepLayout;
import io.shadowring.layout.Vec2Property;
import io.shadowring.layout.Vec3Property;
import io.shadowring.offheap.Memory;
import io.shadowring.replica.Replica;
import io.shadowring.replica.ReplicaListener;
import io.shadowring.smoothing.Marks.Mode;
import io.shadowring.wire.Misuse;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.Consumer;

/**
 * Shows a replica's actors as they were at a render tick. The replica's thread owns it.
 *
 * <p>Give the replica its {@link #listener()}. In each frame, call {@link #advanceTo}, walk {@link #actorAt} and read the
 * marked properties. An actor is here from the tick of its spawn up to that of its despawn, so it comes and goes later
 * than on the replica. Past its newest sample it stands still; nothing is extrapolated. Samples are off the heap.
 */
public final class Interpolator implements AutoCloseable {
    private final Tracks tracks;
    private boolean closed;

    private Interpolator(Replica replica, Marks[] marks, int maxGapTicks, int historyTicks) {
        int present = replica.actorCount();
        tracks = new Tracks(replica, marks, maxGapTicks, historyTicks);
        for (int i = 0; i < present; i++) {
            long actor = replica.actorAt(i);
            tracks.spawn(actor, replica.layoutOf(actor), replica.tickOf(actor));
        }
    }

    /** Starts one for a replica, which may already hold actors. */
    public static Builder builder(Replica replica) {
        return new Builder(replica);
    }

    /** The listener that feeds it, for {@link Replica#setListener}. */
    public ReplicaListener listener() {
        return new Feed(tracks, () -> !closed);
    }

    /** A listener that feeds it and then passes each callback on. */
    public ReplicaListener listener(ReplicaListener next) {
        return ReplicaListener.all(listener(), next);
    }

    /** Begins a frame, usually at {@link ServerClock#renderTick}. An earlier tick than the last counts as the last. */
    public void advanceTo(double renderTick) {
        if (!Double.isFinite(renderTick)) {
            throw new IllegalArgumentException("the render tick must be finite: renderTick=" + renderTick);
        }
        open().advanceTo(renderTick);
    }

    /** The tick that it shows. */
    public double renderTick() {
        return tracks.renderTick();
    }

    /** The actors at the render tick, of all layouts. */
    public int actorCount() {
        return open().shownCount();
    }

    /** An actor by index, in the order of arrival. A frame may change the indices. */
    public long actorAt(int index) {
        return Track.actor(tracks.shownAt(Objects.checkIndex(index, actorCount())));
    }

    /** Whether an actor is there at the render tick. The replica may have lost it already. */
    public boolean exists(long actor) {
        return open().findShown(actor) != 0;
    }

    public RepLayout layoutOf(long actor) {
        return tracks.marks(trackOf(actor)).layout;
    }

    /** A marked float, or a component of a marked vector such as {@code position.x()}. */
    public float get(FloatProperty property, long actor) {
        return (float) number(property.cmd(), actor);
    }

    public double get(DoubleProperty property, long actor) {
        return number(property.cmd(), actor);
    }

    public double get(IntProperty property, long actor) {
        return number(property.cmd(), actor);
    }

    public double get(LongProperty property, long actor) {
        return number(property.cmd(), actor);
    }

    /** A marked angle, turned the short way, in radians from 0 up to 2&pi;. */
    public float get(AngleProperty property, long actor) {
        long track = trackOf(actor);
        Cmd cmd = property.cmd();
        int offset = tracks.marks(track).offset(cmd, Mode.ANGLE);
        return Blend.angle(value(cmd, from(track) + offset), value(cmd, to(track) + offset), tracks.fraction(track));
    }

    /** Fills an array with x, y, z and w of a marked rotation, turned along the short arc, and returns it. */
    public float[] get(QuaternionProperty property, long actor, float[] xyzw) {
        long track = trackOf(actor);
        int offset = tracks.marks(track).offset(property.cmd(), Mode.ROTATION);
        return Blend.rotation(from(track) + offset, to(track) + offset, tracks.fraction(track), xyzw);
    }

    /** A {@link Builder#hold held} constant. */
    public <E extends Enum<E>> E get(EnumProperty<E> property, long actor) {
        return property.constant(bits(property.cmd(), actor));
    }

    /** A {@link Builder#hold held} boolean. */
    public boolean get(BooleanProperty property, long actor) {
        return bits(property.cmd(), actor) != 0;
    }

    /** The bits of a {@link Builder#hold held} leaf: an integer itself, 0 or 1, an enum's ordinal, or a handle. */
    public long bits(Cmd cmd, long actor) {
        long track = trackOf(actor);
        return Memory.getLong(from(track) + tracks.marks(track).offset(cmd, Mode.HELD));
    }

    /** Any thread may ask. */
    public long offHeapBytes() {
        return tracks.pool.mappedBytes();
    }

    /** Frees its memory. Its listeners go on passing callbacks on. Closing again does nothing. */
    @Override
    public void close() {
        closed = true;
        tracks.pool.close();
    }

    private double number(Cmd cmd, long actor) {
        long track = trackOf(actor);
        int offset = tracks.marks(track).offset(cmd, Mode.NUMBER);
        return Blend.number(value(cmd, from(track) + offset), value(cmd, to(track) + offset), tracks.fraction(track));
    }

    private static double value(Cmd cmd, long address) {
        return cmd.toDouble(Memory.getLong(address));
    }

    private static long from(long track) {
        return Track.sample(track, 0);
    }

    private static long to(long track) {
        return Track.sample(track, Math.min(1, Track.count(track) - 1));
    }

    private long trackOf(long actor) {
        long track = open().findShown(actor);
        if (track == 0) {
            throw Misuse.noActor(actor, "interpolator at its render tick");
        }
        return track;
    }

    private Tracks open() {
        if (closed) {
            throw Misuse.closed("interpolator");
        }
        return tracks;
    }

    /** Collects the marks, which may be of any of the replica's layouts but not of a collection's items. */
    public static final class Builder {
        private final Replica replica;
        private final List<Consumer<Marks[]>> marks = new ArrayList<>();
        private int maxGapTicks = 8;
        private int historyTicks = 128;

        private Builder(Replica replica) {
            this.replica = replica;
        }

        /** Marks numbers, vectors, angles and quaternions for interpolation. */
        public Builder mark(Property... properties) {
            for (Property property : properties) {
                add(property, modeOf(property));
            }
            return this;
        }

        /** Keeps scalars that change in steps, such as a team, so that they can be read in time with the rest. */
        public Builder hold(Property... properties) {
            for (Property property : properties) {
                if (!property.cmds().stream().allMatch(cmd -> cmd.kind().isScalar())) {
                    throw new IllegalArgumentException("only scalars can be held: property=" + property);
                }
                add(property, Mode.HELD);
            }
            return this;
        }

        /** Makes an actor jump instead of glide when a property changes, such as a count of its respawns. */
        public Builder teleportOn(Property property) {
            int layout = layoutIndex(property);
            marks.add(all -> all[layout].addTeleport(property));
            return this;
        }

        /**
         * The longest gap between two updates that counts as lost packets and is bridged. A longer one counts as a rest.
         * It is multiplied by the layout's send interval. By default 8.
         */
        public Builder maxGapTicks(int ticks) {
            maxGapTicks = positive("maxGapTicks", ticks);
            return this;
        }

        /** How far the render tick may fall behind the newest update before it is pulled forward. By default 128. */
        public Builder historyTicks(int ticks) {
            historyTicks = positive("historyTicks", ticks);
            return this;
        }

        /** Makes the interpolator. Close it to free its memory. */
        public Interpolator build() {
            Marks[] all = replica.schema().layouts().stream().map(Marks::new).toArray(Marks[]::new);
            marks.forEach(mark -> mark.accept(all));
            return new Interpolator(replica, all, maxGapTicks, historyTicks);
        }

        private void add(Property property, Mode mode) {
            int layout = layoutIndex(property);
            marks.add(all -> all[layout].add(property, mode));
        }

        private int layoutIndex(Property property) {
            if (property.cmd().collection() != null) {
                throw new IllegalArgumentException("a collection's items cannot be marked: property=" + property);
            }
            List<RepLayout> layouts = replica.schema().layouts();
            for (int i = 0; i < layouts.size(); i++) {
                if (layouts.get(i).id() == property.cmd().layoutId()) {
                    return i;
                }
            }
            throw new IllegalArgumentException("the property is not in the replica's schema: property=" + property);
        }

        private static Mode modeOf(Property property) {
            if (property instanceof AngleProperty) {
                return Mode.ANGLE;
            }
            if (property instanceof QuaternionProperty) {
                return Mode.ROTATION;
            }
            if (property instanceof FloatProperty
                    || property instanceof DoubleProperty
                    || property instanceof IntProperty
                    || property instanceof LongProperty
                    || property instanceof Vec2Property
                    || property instanceof Vec3Property) {
                return Mode.NUMBER;
            }
            throw new IllegalArgumentException(
                    "only a number, a vector, an angle or a quaternion can be interpolated: property=" + property);
        }

        private static int positive(String name, int value) {
            if (value < 1) {
                throw new IllegalArgumentException(name + " must be at least 1: value=" + value);
            }
            return value;
        }
    }
}
