package io.shadowring.bench.replay;

import static io.shadowring.bench.BadInputException.quote;

import io.shadowring.bench.measure.Mismatches;
import io.shadowring.bench.rig.Transport;
import io.shadowring.replica.Replica;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.stream.IntStream;
import org.agrona.collections.Long2ObjectHashMap;
import org.jspecify.annotations.Nullable;

/**
 * Holds every client to the trace itself. After each tick, each actor that a replica shows must equal the trace's row
 * for the tick that the replica names, and that tick must never go back. No copy of the world's history is needed.
 */
final class Audit {
    /** A despawned actor may still appear on a client for this many ticks. It is longer than any delay allowed. */
    private static final int KEPT_AFTER_DESPAWN = 4_096;

    private final Tiling tiling;
    private final TraceLayout layout;
    private final int clientCount;
    private final @Nullable Dump dump;
    private final Long2ObjectHashMap<Life> lives = new Long2ObjectHashMap<>();
    private final Deque<Life> ended = new ArrayDeque<>();
    private final StringBuilder scratch = new StringBuilder();
    private int step;

    Audit(Tiling tiling, TraceLayout layout, int clientCount, @Nullable Dump dump) {
        this.tiling = tiling;
        this.layout = layout;
        this.clientCount = clientCount;
        this.dump = dump;
    }

    /** The step that an actor on a replica is as of. The first commit is tick 1, and plays step 0. */
    static int stepOf(Replica replica, long actor) {
        return Math.toIntExact(replica.tickOf(actor) - 1);
    }

    void spawned(long actor, int copy, int entity) {
        lives.put(actor, new Life(actor, copy, entity, step, clientCount));
    }

    void despawned(long actor) {
        Life life = lives.get(actor);
        life.lastStep = step - 1;
        ended.add(life);
    }

    void checkTick(Transport clients, Mismatches found) {
        for (int client = 0; client < clientCount; client++) {
            Replica replica = clients.replica(client);
            for (int i = 0; i < replica.actorCount(); i++) {
                long actor = replica.actorAt(i);
                check(client, replica, actor, stepOf(replica, actor), found);
            }
        }
        if (dump != null) {
            dump.write(step, clients.replica(0), lives::get);
        }
        while (!ended.isEmpty() && isForgotten(ended.element(), clients)) {
            lives.remove(ended.remove().actor);
        }
        step++;
    }

    /** A settled client must show the last tick, whichever tick it names. */
    void checkEnd(Transport clients, Mismatches found) {
        int expected = tiling.alive(step - 1);
        for (int client = 0; client < clientCount; client++) {
            Replica replica = clients.replica(client);
            if (replica.actorCount() != expected) {
                found.add("client " + client + " ends with " + replica.actorCount() + " actors, the trace with "
                        + expected);
            }
            for (int i = 0; i < replica.actorCount(); i++) {
                check(client, replica, replica.actorAt(i), step - 1, found);
            }
        }
    }

    private void check(int client, Replica replica, long actor, int asOf, Mismatches found) {
        Life life = lives.get(actor);
        if (life == null) {
            found.add(where(client) + "handle " + actor + " is no actor of the trace");
        } else if (asOf < life.earliestSteps[client] || asOf > Math.min(step, life.lastStep)) {
            found.add(where(client) + describe(life, asOf) + " goes back, or is outside the actor's life");
        } else {
            life.earliestSteps[client] = asOf;
            int row = tiling.row(life.copy, life.entity, asOf);
            ColumnProperty wrong = layout.firstDifference(replica, actor, row, scratch);
            if (wrong != null) {
                found.add(where(client) + describe(life, asOf) + " has " + quote(wrong.format(replica, actor))
                        + " in column " + quote(wrong.name()) + ", unlike the trace");
            }
        }
    }

    private boolean isForgotten(Life life, Transport clients) {
        return step - life.lastStep > KEPT_AFTER_DESPAWN
                && IntStream.range(0, clientCount)
                        .noneMatch(client -> clients.replica(client).exists(life.actor));
    }

    private String where(int client) {
        return "client " + client + " at tick " + tiling.timeline.tick(step) + ": ";
    }

    private String describe(Life life, int asOf) {
        return "id " + quote(tiling.id(life.copy, life.entity)) + " as of " + tiling.timeline.tick(Math.max(0, asOf));
    }
}
