package io.shadowring.testing;

import static io.shadowring.layout.ActorReader.NO_ACTOR;

import io.shadowring.layout.Audience;
import io.shadowring.replica.Replica;
import io.shadowring.server.Committed;
import io.shadowring.server.Connection;
import io.shadowring.server.World;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Set;
import java.util.TreeMap;
import org.agrona.collections.Long2ObjectHashMap;

/**
 * Finds where replicas differ from their world, and names the actor and the property. It is for tests: it allocates
 * freely, and one thread must own the world and the replicas.
 *
 * <p>{@link #compare} checks a replica that has settled. To check replicas while packets are still being lost, make a
 * checker, {@link #watch} them, and on every tick call {@link #recordCommit()} and then, once packets have moved,
 * {@link #checkWholeActors()}.
 */
public final class DesyncChecker {
    /** A despawned actor's history is kept for a spawn that arrives up to this many ticks late. */
    private static final int KEPT_AFTER_DESPAWN = 4096;

    private static final Audience[] AUDIENCES = Audience.values();
    private static final Set<Audience> UNSEEN = Set.of();

    private final World world;
    private final List<Watched> watched = new ArrayList<>();
    private final Long2ObjectHashMap<History> histories = new Long2ObjectHashMap<>();
    private final Map<Set<Audience>, Set<Audience>> audienceSets = new HashMap<>();
    private long recordedTick = -1;

    /** A checker that has seen no commit yet. */
    public DesyncChecker(World world) {
        this.world = world;
    }

    /** How a replica differs from all that its connection may see as of the last commit. */
    public static List<Desync> compare(World world, Connection connection, Replica replica) {
        Committed committed = world.committed();
        List<Desync> found = new ArrayList<>();
        for (long actor = committed.nextActor(NO_ACTOR); actor != NO_ACTOR; actor = committed.nextActor(actor)) {
            if (!committed.sees(connection, actor)) {
                continue;
            }
            if (replica.exists(actor)) {
                Set<Audience> audiences = audiences(committed, connection, actor);
                new Snapshot(committed, committed.layoutOf(actor), actor)
                        .compare(
                                held(replica, actor),
                                cmd -> audiences.contains(cmd.audience()),
                                connection.id(),
                                actor,
                                world.tick(),
                                found);
            } else {
                String layout = committed.layoutOf(actor).name();
                found.add(
                        new Desync(connection.id(), actor, layout, Desync.PRESENCE, world.tick(), "present", "absent"));
            }
        }
        for (int i = 0; i < replica.actorCount(); i++) {
            long actor = replica.actorAt(i);
            if (!committed.exists(actor) || !committed.sees(connection, actor)) {
                found.add(unexpected(connection, replica, actor, world.tick(), "absent"));
            }
        }
        return found;
    }

    /** Throws an {@link AssertionError} with the first desyncs if a settled link's replica is not exact. */
    public static void assertExact(World world, Link link) {
        assertNone(compare(world, link.connection(), link.replica()));
    }

    /** Includes a replica in the checks until its connection closes. Call it before the connection's first commit. */
    public void watch(Connection connection, Replica replica) {
        watched.add(new Watched(connection, replica, new Long2ObjectHashMap<>()));
    }

    /** Remembers what the last commit changed, and who could see it. Call it after every commit. */
    public void recordCommit() {
        watched.removeIf(client -> client.connection.isClosed());
        Committed committed = world.committed();
        long tick = world.tick();
        for (long actor = committed.nextActor(NO_ACTOR); actor != NO_ACTOR; actor = committed.nextActor(actor)) {
            History history = histories.computeIfAbsent(actor, unused -> new History());
            history.lastAlive = tick;
            long oldestNeeded = tick;
            for (Watched client : watched) {
                Sight sight = client.sights.get(actor);
                Set<Audience> audiences = audiences(committed, client.connection, actor);
                if (sight == null && !audiences.isEmpty()) {
                    sight = new Sight(tick);
                    client.sights.put(actor, sight);
                }
                if (sight != null) {
                    sight.record(tick, audienceSets.computeIfAbsent(audiences, same -> same));
                    oldestNeeded = Math.min(oldestNeeded, sight.oldestPossible);
                }
            }
            if (history.versions.isEmpty() || committed.unchangedSince(actor) > recordedTick) {
                history.versions.put(tick, new Snapshot(committed, committed.layoutOf(actor), actor));
                forgetBefore(history.versions, oldestNeeded);
            }
        }
        recordedTick = tick;
        if (tick % 256 == 0) {
            histories.values().removeIf(history -> tick - history.lastAlive > KEPT_AFTER_DESPAWN);
            watched.forEach(client -> client.sights.keySet().removeIf(actor -> !histories.containsKey(actor)));
        }
    }

    /**
     * How the watched replicas break the rule of whole actors: each actor must be just what its connection could see at the
     * tick that the replica names for it, and that tick never goes back.
     */
    public List<Desync> checkWholeActors() {
        List<Desync> found = new ArrayList<>();
        for (Watched client : watched) {
            for (int i = 0; !client.connection.isClosed() && i < client.replica.actorCount(); i++) {
                check(client, client.replica.actorAt(i), found);
            }
        }
        return found;
    }

    /** Throws an {@link AssertionError} with the first desyncs that {@link #checkWholeActors()} finds. */
    public void assertWholeActors() {
        assertNone(checkWholeActors());
    }

    private static void assertNone(List<Desync> found) {
        if (!found.isEmpty()) {
            throw new AssertionError(
                    found.size() + " desyncs, starting with " + found.subList(0, Math.min(5, found.size())));
        }
    }

    private void check(Watched client, long actor, List<Desync> found) {
        long tick = client.replica.tickOf(actor);
        Sight sight = client.sights.get(actor);
        History history = histories.get(actor);
        if (history == null && tick < recordedTick - KEPT_AFTER_DESPAWN) {
            return;
        }
        if (history == null
                || sight == null
                || tick > history.lastAlive
                || tick < sight.oldestPossible
                || sight.at(tick).isEmpty()) {
            found.add(unexpected(client.connection, client.replica, actor, tick, "absent, or as of a later tick"));
            return;
        }
        Set<Audience> audiences = sight.at(tick);
        history.versions
                .floorEntry(tick)
                .getValue()
                .compare(
                        held(client.replica, actor),
                        cmd -> audiences.contains(cmd.audience()),
                        client.connection.id(),
                        actor,
                        tick,
                        found);
        sight.oldestPossible = tick;
    }

    private static Snapshot held(Replica replica, long actor) {
        return new Snapshot(replica, replica.layoutOf(actor), actor);
    }

    private static Desync unexpected(Connection connection, Replica replica, long actor, long tick, String expected) {
        return new Desync(
                connection.id(), actor, replica.layoutOf(actor).name(), Desync.PRESENCE, tick, expected, "present");
    }

    private static Set<Audience> audiences(Committed committed, Connection connection, long actor) {
        if (!committed.sees(connection, actor)) {
            return UNSEEN;
        }
        Set<Audience> audiences = EnumSet.noneOf(Audience.class);
        for (Audience audience : AUDIENCES) {
            if (committed.reads(connection, actor, audience)) {
                audiences.add(audience);
            }
        }
        return audiences;
    }

    /** Drops the entries that say nothing of a tick or any later one. */
    private static void forgetBefore(NavigableMap<Long, ?> byTick, long tick) {
        Long needed = byTick.floorKey(tick);
        while (needed != null && byTick.firstKey() < needed) {
            byTick.pollFirstEntry();
        }
    }

    private record Watched(Connection connection, Replica replica, Long2ObjectHashMap<Sight> sights) {}

    private static final class History {
        final NavigableMap<Long, Snapshot> versions = new TreeMap<>();
        long lastAlive;
    }

    /** What one connection could read of one actor, over time. */
    private static final class Sight {
        final NavigableMap<Long, Set<Audience>> audiences = new TreeMap<>();
        /** The replica may not show the actor as of an earlier tick than this. */
        long oldestPossible;

        private Set<Audience> latest = UNSEEN;

        Sight(long tick) {
            oldestPossible = tick;
        }

        void record(long tick, Set<Audience> now) {
            if (!now.equals(latest)) {
                latest = now;
                audiences.put(tick, now);
                forgetBefore(audiences, oldestPossible);
            }
        }

        Set<Audience> at(long tick) {
            return audiences.floorEntry(tick).getValue();
        }
    }
}
