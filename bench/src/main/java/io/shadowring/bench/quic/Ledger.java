package io.shadowring.bench.quic;

import static io.shadowring.layout.ActorReader.NO_ACTOR;
import static io.shadowring.layout.ActorReader.NO_ITEM;

import io.shadowring.bench.measure.Mismatches;
import io.shadowring.layout.ActorReader;
import io.shadowring.layout.Cmd;
import io.shadowring.layout.RepLayout;
import io.shadowring.replica.Changes;
import io.shadowring.replica.Replica;
import io.shadowring.replica.ReplicaListener;
import io.shadowring.server.World;
import java.util.Arrays;
import org.HdrHistogram.Histogram;
import org.agrona.collections.Long2LongHashMap;

/**
 * A hash of every actor at each recent tick. The server's thread writes it, and the clients' thread holds each update to
 * it as it is applied, so neither has to stop for the other. Neither allocates.
 */
final class Ledger {
    private static final int TICKS = 512;
    /** Leaves seconds between the reading of a page and its reuse. */
    private static final int OLDEST = TICKS - 128;

    private static final long ABSENT = 0;
    private static final long MIXER = 0x9E3779B97F4A7C15L;

    private final Cmd[] cmds;
    private final Long2LongHashMap[] pages = new Long2LongHashMap[TICKS];
    private final Histogram ages = new Histogram(OLDEST, 3);
    private final Mismatches found;
    private volatile long newest;
    private long unchecked;

    Ledger(RepLayout layout, int actors, Mismatches found) {
        cmds = layout.cmds().toArray(Cmd[]::new);
        Arrays.setAll(pages, page -> new Long2LongHashMap(2 * actors, 0.6f, ABSENT));
        this.found = found;
    }

    /** Notes what the game has written, which the next commit is to publish. */
    void record(World world) {
        long tick = world.tick() + 1;
        Long2LongHashMap page = pageOf(tick);
        page.clear();
        for (long actor = world.nextActor(NO_ACTOR); actor != NO_ACTOR; actor = world.nextActor(actor)) {
            page.put(actor, hash(world, actor));
        }
        newest = tick;
    }

    ReplicaListener auditor(Replica replica) {
        return new ReplicaListener() {
            @Override
            public void onSpawn(long actor, Changes changes) {
                check(replica, actor);
            }

            @Override
            public void onChange(long actor, Changes changes) {
                check(replica, actor);
            }
        };
    }

    long checked() {
        return ages.getTotalCount() - unchecked;
    }

    /** The updates that were applied so late that their page may have been reused. */
    long unchecked() {
        return unchecked;
    }

    /** The ticks that the server had moved on by when an update was applied. */
    long lagAt(double percentile) {
        return ages.getValueAtPercentile(percentile);
    }

    private void check(Replica replica, long actor) {
        long tick = replica.tickOf(actor);
        long age = newest - tick;
        ages.recordValue(Math.max(0, Math.min(age, OLDEST)));
        if (age >= OLDEST) {
            unchecked++;
        } else if (age < 0 || pageOf(tick).get(actor) != hash(replica, actor)) {
            found.add("handle " + actor + " is not what the game wrote in tick " + tick);
        }
    }

    private Long2LongHashMap pageOf(long tick) {
        return pages[(int) (tick % TICKS)];
    }

    private long hash(ActorReader reader, long actor) {
        long hash = 0;
        for (Cmd cmd : cmds) {
            hash = Long.rotateLeft((hash + reader.bits(cmd, actor, NO_ITEM)) * MIXER, 29);
        }
        return hash | 1;
    }
}
