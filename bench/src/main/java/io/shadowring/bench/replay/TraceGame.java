package io.shadowring.bench.replay;

import io.shadowring.bench.measure.Mismatches;
import io.shadowring.bench.rig.Game;
import io.shadowring.bench.rig.Transport;
import io.shadowring.bench.trace.Timeline;
import io.shadowring.layout.Schema;
import io.shadowring.server.World;
import io.shadowring.server.WorldConfig;
import java.util.Arrays;
import org.agrona.collections.LongArrayList;
import org.jspecify.annotations.Nullable;

/** Plays a trace: an actor lives from the tick in which its id appears to the first in which it is absent. */
final class TraceGame implements Game {
    private final Tiling tiling;
    private final TraceLayout layout;
    private final @Nullable Audit audit;

    /** For each copy, the frame that the world holds, and the handle of each of that frame's rows. */
    private final int[] heldFrames;

    private final long[][] handles;
    private final int[] nextFrames;
    private long[] spare;

    /** This tick's comings and goings, for the audit. They have room enough never to grow while timed. */
    private final LongArrayList spawns;

    private final LongArrayList despawns;
    private int step = -1;

    TraceGame(Tiling tiling, TraceLayout layout, @Nullable Audit audit) {
        this.tiling = tiling;
        this.layout = layout;
        this.audit = audit;
        heldFrames = new int[tiling.copies];
        Arrays.fill(heldFrames, Timeline.NO_FRAME);
        nextFrames = new int[tiling.copies];
        handles = new long[tiling.copies][tiling.widestFrame];
        spare = new long[tiling.widestFrame];
        spawns = new LongArrayList(3 * tiling.copies * tiling.widestFrame, LongArrayList.DEFAULT_NULL_VALUE);
        despawns = new LongArrayList(tiling.copies * tiling.widestFrame, LongArrayList.DEFAULT_NULL_VALUE);
    }

    @Override
    public Schema schema() {
        return Schema.of(layout.layout());
    }

    /** Leaves room for every actor to be replaced in one tick. */
    @Override
    public WorldConfig.Builder config() {
        return WorldConfig.builder()
                .maxActors(2 * tiling.copies * tiling.widestFrame)
                .bytesPerTick(WorldConfig.UNLIMITED)
                .joinBytesPerTick(WorldConfig.UNLIMITED);
    }

    @Override
    public void choose(Transport clients) {
        step++;
        spawns.clear();
        despawns.clear();
        for (int copy = 0; copy < tiling.copies; copy++) {
            nextFrames[copy] = tiling.frame(copy, step);
        }
    }

    @Override
    public void write(World world, Transport clients) {
        for (int copy = 0; copy < tiling.copies; copy++) {
            play(world, copy, heldFrames[copy], nextFrames[copy]);
            heldFrames[copy] = nextFrames[copy];
        }
    }

    @Override
    public void checkTick(Transport clients, Mismatches found) {
        if (audit == null) {
            return;
        }
        for (int i = 0; i < spawns.size(); i += 3) {
            audit.spawned(spawns.getLong(i), (int) spawns.getLong(i + 1), (int) spawns.getLong(i + 2));
        }
        despawns.forEachOrderedLong(audit::despawned);
        spawns.clear();
        despawns.clear();
        audit.checkTick(clients, found);
    }

    @Override
    public void checkEnd(Transport clients, Mismatches found) {
        if (audit != null) {
            audit.checkEnd(clients, found);
        }
    }

    /** Both frames are sorted by entity, so one walk along the two finds who stays, comes and goes. */
    private void play(World world, int copy, int from, int to) {
        long[] before = handles[copy];
        int firstOld = tiling.firstRow(from);
        int endOld = tiling.endRow(from);
        int old = firstOld;
        for (int first = tiling.firstRow(to), row = first; row < tiling.endRow(to); row++) {
            int entity = tiling.trace.entity(row);
            for (; old < endOld && tiling.trace.entity(old) < entity; old++) {
                despawn(world, before[old - firstOld]);
            }
            boolean stays = old < endOld && tiling.trace.entity(old) == entity;
            long actor = stays ? before[old - firstOld] : spawn(world, copy, entity);
            layout.write(world, actor, row, stays ? old++ : TraceLayout.NO_ROW);
            spare[row - first] = actor;
        }
        for (; old < endOld; old++) {
            despawn(world, before[old - firstOld]);
        }
        handles[copy] = spare;
        spare = before;
    }

    private long spawn(World world, int copy, int entity) {
        long actor = world.spawn(layout.layout());
        spawns.addLong(actor);
        spawns.addLong(copy);
        spawns.addLong(entity);
        return actor;
    }

    private void despawn(World world, long actor) {
        world.despawn(actor);
        despawns.addLong(actor);
    }
}
