package io.shadowring.spec;

import static org.assertj.core.api.Assertions.assertThat;

import io.shadowring.Counter;
import io.shadowring.layout.Audience;
import io.shadowring.layout.FloatProperty;
import io.shadowring.layout.IntProperty;
import io.shadowring.layout.Relevance;
import io.shadowring.layout.RepLayout;
import io.shadowring.layout.Schema;
import io.shadowring.layout.Types;
import io.shadowring.layout.Vec3Property;
import io.shadowring.server.Visibility;
import io.shadowring.testing.Faults;
import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Worlds large enough for the engine's short cuts: shared repairs, and small views kept as lists. */
class CrowdTest extends Scenario {
    private static final RepLayout.Builder WALKERS = RepLayout.builder("walker");
    private static final Vec3Property PLACE = WALKERS.add("place", Types.vec3(Types.float32()));
    private static final FloatProperty TURN = WALKERS.add("turn", Types.float32());
    private static final IntProperty STEPS = WALKERS.add("steps", Types.int32());
    private static final RepLayout WALKER = WALKERS.build();

    private SplittableRandom random = new SplittableRandom(1);
    private long[] walkers = {};

    @ParameterizedTest
    @CsvSource({"0.05, 1, 0", "0.05, 8, 0", "0.2, 3, 3", "0.5, 4, 2"})
    void aMovingCrowdStaysWholeAndConvergesUnderLoss(double loss, int roundTrip, int jitter) {
        crowd(150);
        Client client = connect(new Faults(loss, 0.05, roundTrip, jitter), roundTrip);

        for (int i = 0; i < 150; i++) {
            walk(30);
            if (i % 10 == 0) {
                int replaced = random.nextInt(walkers.length);
                world.despawn(walkers[replaced]);
                walkers[replaced] = world.spawn(WALKER);
            }
            tick();
        }
        settle();

        assertThat(client.connection.counter(Counter.PACKETS_LOST)).isGreaterThan(10);
    }

    @Test
    void lossyClientsOfAMovingCrowdAreSentTheSameBodiesWhateverTheirRoundTrips() {
        crowd(600);
        checkOnlyWhenSettled();
        Client near = connect(new Faults(0.1, 0, 2, 0), 1);
        Client far = connect(new Faults(0.1, 0, 7, 0), 2);
        for (int i = 0; i < 100; i++) {
            walk(30);
            tick();
        }

        walk(30);
        commit();

        assertThat(near.send().endings(140)).containsAnyElementsOf(far.send().endings(140));
        settle();
    }

    @Test
    void aCrowdOfWholeNumbersKeepsItsDifferencesUnderLoss() {
        crowd(300);
        checkOnlyWhenSettled();
        Client lossy = connect(new Faults(0.05, 0, 3, 0), 1);
        Client perfect = connect(new Faults(0, 0, 3, 0), 2);

        for (int i = 0; i < 200; i++) {
            for (long walker : walkers) {
                STEPS.set(world, walker, 1_000_000_000 + 40 * i + random.nextInt(8));
            }
            tick();
        }

        // In absolute form each would take four times the bytes.
        assertThat(lossy.connection.counter(Counter.BYTES_SENT))
                .isLessThan(2 * perfect.connection.counter(Counter.BYTES_SENT));
        settle();
    }

    @Test
    void aSmallViewOfALargeWorldFollowsEveryChangeAsItDriftsAndJumps() {
        restart(Schema.of(WALKER), config().maxActors(20_000));
        checkOnlyWhenSettled();
        walkers = spawn(WALKER, 20_000);
        Arrays.stream(walkers).forEach(walker -> world.setRelevance(walker, Relevance.EXPLICIT));
        Client client = join();
        int[] seen = new int[100];

        for (int i = 0; i < 60; i++) {
            for (int swaps = i % 20 == 0 ? seen.length : i % 4; swaps > 0; swaps--) {
                int place = i % 20 == 0 ? swaps - 1 : random.nextInt(seen.length);
                world.setVisibility(client.connection, walkers[seen[place]], Visibility.BY_RELEVANCE);
                seen[place] = 200 * place + random.nextInt(200);
                world.setVisibility(client.connection, walkers[seen[place]], Visibility.SHOWN);
            }
            walk(10);
            tick();

            for (int index : seen) {
                assertThat(TURN.get(client.replica, walkers[index])).isEqualTo(TURN.get(world, walkers[index]));
            }
            assertThat(client.replica.actorCount()).isEqualTo(seen.length);
        }
        settle();
    }

    @Test
    void overlappingViewsShareRecordsButNotAnOwnersSecrets() {
        RepLayout.Builder builder = RepLayout.builder("spy");
        IntProperty cover = builder.add("cover", Types.int32());
        IntProperty secret = builder.add("secret", Types.int32(), Audience.OWNER);
        RepLayout spy = builder.build();
        restart(Schema.of(spy), config());
        long[] spies = spawn(spy, 12);
        Arrays.stream(spies).forEach(actor -> world.setRelevance(actor, Relevance.EXPLICIT));
        Client[] clients = new Client[spies.length];
        for (int i = 0; i < clients.length; i++) {
            clients[i] = join();
            world.setOwner(spies[i], clients[i].connection);
            for (int seen = 0; seen < 6; seen++) {
                world.setVisibility(clients[i].connection, spies[(i + seen) % spies.length], Visibility.SHOWN);
            }
        }

        for (int round = 1; round < 10; round++) {
            for (long actor : spies) {
                cover.set(world, actor, round);
                secret.set(world, actor, round);
            }
            tick();

            for (int i = 0; i < clients.length; i++) {
                long neighbour = spies[(i + 1) % spies.length];
                assertThat(secret.get(clients[i].replica, spies[i])).isEqualTo(round);
                assertThat(cover.get(clients[i].replica, neighbour)).isEqualTo(round);
                assertThat(secret.get(clients[i].replica, neighbour)).isZero();
            }
        }
    }

    @Test
    void aWideRecordNamesNoChangeMadeWhileItsActorWasHiddenBeforeALateFirstSend() {
        assertThat(sentAfterHiddenWrite(5)).isEqualTo(sentAfterHiddenWrite(0));
    }

    private List<String> sentAfterHiddenWrite(int secret) {
        random = new SplittableRandom(1);
        crowd(300);
        checkOnlyWhenSettled();
        Client client = connect();
        world.setVisibility(client.connection, walkers[0], Visibility.HIDDEN);
        for (int i = 1; i < 70; i++) {
            walk(100);
            STEPS.set(world, walkers[0], i == 37 ? secret : 0);
            if (i == 42) {
                world.setVisibility(client.connection, walkers[0], Visibility.BY_RELEVANCE);
            }
            commit();
            Packets packets = i < 42 ? new Packets() : client.send();
            for (int packet = i == 50 ? 1 : 0; packet < packets.count(); packet++) {
                client.deliverAndAck(packets.only(packet));
            }
        }
        return client.wire.hex();
    }

    private void crowd(int size) {
        restart(Schema.of(WALKER), config().packetSize(200));
        walkers = spawn(WALKER, size);
    }

    /** Moves a percentage of the crowd, and gives a few of them another step count. */
    private void walk(int percent) {
        for (long walker : walkers) {
            if (random.nextInt(100) < percent) {
                PLACE.set(world, walker, random.nextFloat(), random.nextFloat(), random.nextFloat());
                TURN.set(world, walker, random.nextFloat());
            }
            if (random.nextInt(200) == 0) {
                STEPS.set(world, walker, random.nextInt(100));
            }
        }
    }
}
