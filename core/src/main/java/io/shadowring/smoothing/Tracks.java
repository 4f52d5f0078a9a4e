package io.shadowring.smoothing;

import io.shadowring.layout.RepLayout;
import io.shadowring.offheap.LongList;
import io.shadowring.offheap.LongMap;
import io.shadowring.offheap.Memory;
import io.shadowring.offheap.Pool;
import io.shadowring.replica.Changes;
import io.shadowring.replica.Replica;

/** The recent past of a replica's actors. Each track starts with its last sample at or before the render tick. */
final class Tracks {
    final Pool pool = new Pool();

    private final Replica replica;
    private final Marks[] marks;
    private final int maxGapTicks;
    private final int historyTicks;
    private final LongMap byActor = new LongMap(pool, Long.BYTES);
    private final LongList all = new LongList(pool);
    private final LongList shown = new LongList(pool);
    private double renderTick = Double.NEGATIVE_INFINITY;

    Tracks(Replica replica, Marks[] marks, int maxGapTicks, int historyTicks) {
        this.replica = replica;
        this.marks = marks;
        this.maxGapTicks = maxGapTicks;
        this.historyTicks = historyTicks;
    }

    double renderTick() {
        return renderTick;
    }

    int shownCount() {
        return shown.size();
    }

    long shownAt(int index) {
        return shown.get(index);
    }

    Marks marks(long track) {
        return marks[Track.layout(track)];
    }

    /** The track of an actor that is there at the render tick, or 0. */
    long findShown(long actor) {
        long track = find(actor);
        return track != 0 && isShown(track) ? track : 0;
    }

    void spawn(long actor, RepLayout layout, long tick) {
        long track = find(actor);
        if (track == 0) {
            int index = replica.schema().indexOf(layout);
            track = Track.create(pool, actor, index, marks[index].sampleBytes());
            Memory.putLong(byActor.insert(actor), track);
            all.add(track);
        }
        marks(track).capture(replica, actor, Track.append(pool, track, afterRender(tick), Track.CUT));
    }

    void change(long actor, Changes changes) {
        long track = find(actor);
        if (track == 0) {
            spawn(actor, changes.layout(), changes.tick());
            return;
        }
        Marks layout = marks(track);
        if (layout.sampleBytes() == Track.VALUES) {
            return;
        }
        double tick = afterRender(changes.tick());
        double last = Track.tick(Track.last(track));
        // Nothing is sent for an actor at rest, so a long gap means that it stood still until the tick before.
        boolean rested = tick - last > (double) maxGapTicks * layout.layout.sendInterval();
        // What has been drawn as standing still stays so, or the actor would jump to the line between the samples.
        double start = Math.max(renderTick, rested ? tick - 1 : last);
        if (start > last) {
            Track.append(pool, track, start, Track.GLIDE);
        }
        int kind = layout.isTeleport(changes) ? Track.CUT : Track.GLIDE;
        layout.capture(replica, actor, Track.append(pool, track, Math.max(tick, last), kind));
    }

    void despawn(long actor, long tick) {
        long track = find(actor);
        if (track != 0) {
            Track.append(pool, track, Math.max(afterRender(tick), Track.tick(Track.last(track))), Track.GONE);
        }
    }

    /** Bounds what is kept for a caller that has stopped drawing, sweeping once in each half of the history. */
    void keepUpWith(long tick) {
        if (tick - renderTick > historyTicks) {
            advanceTo(tick - historyTicks / 2.0);
        }
    }

    void advanceTo(double tick) {
        renderTick = Math.max(renderTick, tick);
        shown.clear();
        int kept = 0;
        for (int i = 0; i < all.size(); i++) {
            long track = all.get(i);
            Track.trim(track, renderTick);
            if (Track.count(track) == 1 && Track.kind(Track.last(track)) == Track.GONE) {
                byActor.remove(Track.actor(track));
                Track.free(pool, track);
            } else {
                all.set(kept++, track);
                if (isShown(track)) {
                    shown.add(track);
                }
            }
        }
        all.truncate(kept);
    }

    /** How far the render tick is from a track's first sample to its second, or 0 if it does not glide there. */
    double fraction(long track) {
        if (Track.count(track) < 2 || Track.kind(Track.sample(track, 1)) != Track.GLIDE) {
            return 0;
        }
        double from = Track.tick(Track.sample(track, 0));
        return renderTick > from ? (renderTick - from) / (Track.tick(Track.sample(track, 1)) - from) : 0;
    }

    /** News that comes too late for its tick shows from the next frame, so that a frame never changes once begun. */
    private double afterRender(long tick) {
        return Math.max((double) tick, Math.nextUp(renderTick));
    }

    private boolean isShown(long track) {
        long first = Track.sample(track, 0);
        return Track.tick(first) <= renderTick && Track.kind(first) != Track.GONE;
    }

    private long find(long actor) {
        long entry = byActor.find(actor);
        return entry == 0 ? 0 : Memory.getLong(entry);
    }
}
