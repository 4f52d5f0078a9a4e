package io.shadowring.interest;

import io.shadowring.event.EventChannel;
import io.shadowring.wire.Counters;
import org.jspecify.annotations.Nullable;

/** One connection as the game thread knows it. Its sender reads the public fields, by the rules of their types. */
public final class Viewer {
    public final View view;
    public final RelationLog log;
    public final @Nullable EventChannel events;
    public final Counters counters;

    /** Closes the connection because too much is being kept for it. */
    final Runnable onOverflow;

    final Farewell farewell = new Farewell();

    int index = -1;
    long cell = Grid.NOWHERE;
    long cellNode;
    float nextX = Float.NaN;
    float nextY = Float.NaN;
    boolean moved;
    /** The last search for an actor's viewers that found this one. */
    long foundBy;

    int stagedReliable;
    int stagedUnreliable;

    private volatile boolean closed;
    private volatile int lingering;
    private volatile long firstTick = Long.MAX_VALUE;
    private volatile long viewpoint = pack(Float.NaN, Float.NaN);

    public Viewer(View view, RelationLog log, @Nullable EventChannel events, Counters counters, Runnable onOverflow) {
        this.view = view;
        this.log = log;
        this.events = events;
        this.counters = counters;
        this.onOverflow = onOverflow;
    }

    /** Its number among the attached viewers, or -1. */
    public int index() {
        return index;
    }

    /** The first commit that took it into account. Nothing is sent to it before. */
    public long firstTick() {
        return firstTick;
    }

    /** The committed viewpoint, for {@link #x} and {@link #y}; NaN if it has none. */
    public long viewpoint() {
        return viewpoint;
    }

    public static float x(long viewpoint) {
        return Float.intBitsToFloat((int) (viewpoint >>> 32));
    }

    public static float y(long viewpoint) {
        return Float.intBitsToFloat((int) viewpoint);
    }

    /** Whether it still sees a despawned actor, which a later commit will remove. */
    public boolean hasLingering() {
        return lingering > 0;
    }

    void countLingering(int change) {
        int before = lingering;
        lingering = before + change;
    }

    /** Any thread: the connection has closed, so nothing more is to be kept for it. */
    public void close() {
        closed = true;
    }

    boolean isClosed() {
        return closed;
    }

    void startAt(long tick) {
        firstTick = tick;
    }

    void commitViewpoint() {
        viewpoint = pack(nextX, nextY);
        moved = false;
    }

    private static long pack(float x, float y) {
        return (long) Float.floatToRawIntBits(x) << 32 | Integer.toUnsignedLong(Float.floatToRawIntBits(y));
    }
}
