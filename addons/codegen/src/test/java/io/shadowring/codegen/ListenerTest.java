package io.shadowring.codegen;

import static io.shadowring.layout.ActorReader.NO_ACTOR;
import static org.assertj.core.api.Assertions.assertThat;

import com.sun.management.ThreadMXBean;
import io.shadowring.replica.DespawnCause;
import io.shadowring.replica.ReplicaListener;
import java.lang.management.ManagementFactory;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

class ListenerTest {
    private final Match match = new Match();
    private final PlayerWriter player = match.player;
    private final List<String> log = new ArrayList<>();

    @AfterEach
    void close() {
        match.close();
    }

    @Test
    void aPropertyIsToldOnceWithItsPreviousValue() {
        listen(new PlayerListener(match.replica) {
            @Override
            protected void onPositionChanged(PlayerReader actor, PlayerReader previous) {
                log.add("z " + previous.positionZ() + " to " + actor.positionZ());
                actor.wrap(NO_ACTOR);
            }

            @Override
            protected void onHealthChanged(PlayerReader actor, int previous) {
                log.add("health " + previous + " to " + actor.health());
            }

            @Override
            protected void onScoreChanged(PlayerReader actor, int previous) {
                log.add("score");
            }

            @Override
            protected void onGearChanged(PlayerReader actor, GearReader previous) {
                log.add("hand " + previous.hand().count() + " to "
                        + actor.gear().hand().count());
            }

            @Override
            protected void onChange(PlayerReader actor, PlayerReader previous) {
                log.add("change");
            }
        });

        player.health(40).position(1, 2, 3).gear().hand().count(8).at(1, 1);
        match.settle();

        assertThat(log).containsExactly("z 0.0 to 3.0", "health 100 to 40", "hand 1 to 8", "change");
    }

    @Test
    void joinedListenersEachHearOfTheirOwnLayoutOnly() {
        PlayerListener players = new PlayerListener(match.replica) {
            @Override
            protected void onDespawn(PlayerReader actor, DespawnCause cause) {
                log.add("player " + actor.health());
            }
        };
        CrateListener crates = new CrateListener(match.replica) {
            @Override
            protected void onSpawn(CrateReader actor) {
                log.add("spawn " + actor.atX());
            }

            @Override
            protected void onChange(CrateReader actor, CrateReader previous) {
                log.add("change");
            }

            @Override
            protected void onDespawn(CrateReader actor, DespawnCause cause) {
                log.add(cause + " " + actor.atX());
            }
        };
        listen(ReplicaListener.all(players, crates));

        CrateWriter crate = new CrateWriter(match.world).spawn().at(4, 0);
        player.health(1);
        match.settle();
        crate.despawn();
        match.settle();
        player.despawn();
        match.settle();

        assertThat(log).containsExactly("spawn 4.0", "DESTROYED 4.0", "player 1");
    }

    @Test
    void itemsAreToldWithTheirPreviousValues() {
        listen(new PlayerListener(match.replica) {
            @Override
            protected void onBagAdded(PlayerReader actor, long id) {
                log.add("added " + actor.bag(id).count());
            }

            @Override
            protected void onBagChanged(PlayerReader actor, long id, StackReader previous) {
                log.add("bag " + previous.count() + " to " + actor.bag(id).count());
            }

            @Override
            protected void onBagRemoved(PlayerReader actor, long id, StackReader previous) {
                log.add("removed " + previous.count());
            }

            @Override
            protected void onLapsChanged(PlayerReader actor, int index, int previous) {
                log.add("lap " + index + " was " + previous);
            }

            @Override
            protected void onGearBadgesRemoved(PlayerReader actor, long id, Game.Team previous) {
                log.add("badge " + previous);
            }
        });

        long id = player.addToBag();
        player.bag(id).count(2);
        player.resizeLaps(2).laps(1, 5).gear().badges(player.gear().addToBadges(), Game.Team.BLUE);
        match.settle();
        player.laps(1, 6).bag(id).count(3);
        match.settle();
        player.clearBag().gear().clearBadges();
        match.settle();

        assertThat(log).containsExactly("added 2", "lap 1 was 5", "bag 2 to 3", "badge BLUE", "removed 3");
    }

    @Test
    void aReferenceTellsWhenItsTargetComesAndGoes() {
        PlayerWriter other = new PlayerWriter(match.world).spawn().position(500, 0, 500);
        player.target(other.actor()).bag(player.addToBag()).giver(other.actor());
        listen(new PlayerListener(match.replica) {
            @Override
            protected void onTargetPresence(PlayerReader actor, long target, boolean present) {
                log.add("target " + present + " " + (actor.target() == target));
            }

            @Override
            protected void onBagPresence(PlayerReader actor, long id, long target, boolean present) {
                log.add("giver " + present + " " + (actor.bag(id).giver() == target));
            }
        });

        other.position(0, 0, 0);
        match.settle();
        other.despawn();
        match.settle();

        assertThat(log)
                .containsExactlyInAnyOrder(
                        "target true true", "giver true true", "target false false", "giver false false");
    }

    @Test
    void writingReadingAndCallbacksAllocateNothing() {
        StringBuilder text = new StringBuilder();
        int[] calls = {0};
        listen(new PlayerListener(match.replica) {
            @Override
            protected void onBagRemoved(PlayerReader actor, long id, StackReader previous) {
                text.setLength(0);
                actor.appendName(text);
                calls[0] += previous.count();
            }
        });
        ThreadMXBean threads = (ThreadMXBean) ManagementFactory.getThreadMXBean();

        // The JVM allocates a little while it links and compiles, so the best round counts.
        long least = Long.MAX_VALUE;
        for (int round = 0; round < 5; round++) {
            long before = threads.getCurrentThreadAllocatedBytes();
            for (int tick = 0; tick < 500; tick++) {
                player.health(tick % 100).name(tick % 2 == 0 ? "even" : "odd").grid(1, 1, tick % 10);
                player.clearBag().resizeLaps(tick % 7).bag(player.addToBag()).at(tick, 0);
                match.step();
            }
            least = Math.min(least, threads.getCurrentThreadAllocatedBytes() - before);
        }

        assertThat(calls[0]).isGreaterThan(500);
        assertThat(least).isZero();
    }

    private void listen(ReplicaListener listener) {
        match.settle();
        match.replica.setListener(listener);
    }
}
