package io.shadowring.interest;

import io.shadowring.event.EventChannel;
import io.shadowring.store.Point;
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
    long nextViewpoint = Point.NOWHERE;
    boolean moved;
    /** The last search for an actor's viewers that found this one. */
    long foundBy;

    int stagedReliable;
    int stagedUnreliable;

    private volatile boolean closed;
    private volatile int lingering;
    private volatile long firstTick = Long.MAX_VALUE;
    private volatile long viewpoint = Point.NOWHERE;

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

    /** The committed viewpoint, as a {@link Point}; NaN if it has none. */
    public long viewpoint() {
        return viewpoint;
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
        viewpoint = nextViewpoint;
        moved = false;
    }
}
