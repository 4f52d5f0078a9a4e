package io.shadowring.bench.simulate;

import java.util.HashSet;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** A client in the model. */
final class Viewer {
    final int id;
    final int bit;

    /** The first commit that knows of it. */
    final long firstTick;

    final Mail toClient = new Mail();
    final Mail toServer = new Mail();

    /** The actors of which it has been due a reliable event, and which may therefore linger for it. */
    final Set<Actor> mailed = new HashSet<>();

    /** A bit for each group that it is in. */
    int groups;

    float x = Float.NaN;
    float y = Float.NaN;

    @Nullable
    Cell cell;

    /** The last tick at which its connection was asked to send. */
    long lastServed = -1;

    Viewer(int id, long firstTick) {
        this.id = id;
        this.firstTick = firstTick;
        bit = 1 << id;
    }

    @Override
    public String toString() {
        return "c" + id;
    }
}
