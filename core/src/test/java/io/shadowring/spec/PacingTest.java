package io.shadowring.spec;

import static io.shadowring.spec.Game.BLACKOUT;
import static io.shadowring.spec.Game.CRATE;
import static io.shadowring.spec.Game.NAME;
import static io.shadowring.spec.Game.PLACE;
import static io.shadowring.spec.Game.ROUGH;
import static io.shadowring.spec.Game.SCHEMA;
import static io.shadowring.spec.Game.SCORE;
import static io.shadowring.spec.Game.SCOUT;
import static io.shadowring.spec.Game.UNIT;
import static io.shadowring.spec.Game.WEIGHT;
import static org.assertj.core.api.Assertions.assertThat;

import io.shadowring.layout.IntProperty;
import io.shadowring.layout.RepLayout;
import io.shadowring.layout.Types;
import io.shadowring.replica.Replica;
import io.shadowring.testing.Faults;
import java.util.Arrays;
import org.junit.jupiter.api.Test;

/** Send intervals, joins and silent clients each slow what is sent, and lose nothing. */
class PacingTest extends Scenario {
    @Test
    void aLayoutsIntervalSpacesUpdatesButNotSpawnsOrTheLastWrite() {
        RepLayout.Builder builder = RepLayout.builder("clock").sendInterval(5);
        IntProperty time = builder.add("time", Types.int32());
        RepLayout layout = builder.build();
        restart(layout);
        Client client = join();
        long clock = world.spawn(layout);
        tick();
        assertThat(client.calls.all()).containsExactly("spawn");

        for (int i = 1; i <= 50; i++) {
            time.set(world, clock, i);
            tick();
        }
        assertThat(client.calls.all()).hasSize(1 + 10);

        time.set(world, clock, -1);
        ticks(5);
        assertThat(time.get(client.replica, clock)).isEqualTo(-1);
    }

    @Test
    void aConnectionsIntervalSlowsThatConnectionAlone() {
        long unit = world.spawn(UNIT);
        Client slow = join();
        Client fast = join();
        slow.connection.setSendInterval(4);

        for (int i = 1; i <= 40; i++) {
            SCORE.set(world, unit, i);
            tick();
        }

        assertThat(slow.calls.all()).hasSize(10);
        assertThat(fast.calls.all()).hasSize(40);
    }

    @Test
    void aJoinerIsPacedGetsTheImportantActorsFirstAndIsToldWhenItHasCaughtUp() {
        restart(config().joinBytesPerTick(500));
        checkOnlyWhenSettled();
        long[] crates = spawn(CRATE, 1000);
        Arrays.stream(crates).forEach(crate -> WEIGHT.set(world, crate, 1));
        world.setPriority(crates[999], 10);
        Client resident = join();

        Client joiner = connect();
        tick();
        assertThat(joiner.replica.exists(crates[999])).isTrue();
        for (int i = 2; joiner.replica.actorCount() < crates.length; i++) {
            assertThat(joiner.replica.isCaughtUp() || joiner.connection.isCaughtUp())
                    .isFalse();
            WEIGHT.set(world, crates[999], (float) i);
            commit();
            resident.exchange();
            assertThat(joiner.exchange().bytes()).isBetween(1, 550);
            assertThat(WEIGHT.get(resident.replica, crates[999]))
                    .isEqualTo(WEIGHT.get(joiner.replica, crates[999]))
                    .isEqualTo((float) i);
        }
        settle();

        assertThat(joiner.calls.all()).endsWith("caught up").containsOnlyOnce("caught up");
        assertThat(joiner.connection.isCaughtUp()).isTrue();
    }

    @Test
    void aJoinerGetsWhatIsNearItFirst() {
        restart(config().joinBytesPerTick(100));
        long[] scouts = spawn(SCOUT, 100);
        for (int i = 0; i < scouts.length; i++) {
            PLACE.set(world, scouts[i], (float) i, 0);
        }
        Client joiner = connect();
        world.setViewpoint(joiner.connection, 100, 0);

        tick();

        assertThat(joiner.replica.exists(scouts[99])).isTrue();
        assertThat(joiner.replica.exists(scouts[50])).isFalse();
    }

    @Test
    void aJoinerUnderLossIsNotToldItHasCaughtUpUntilItHas() {
        restart(config().joinBytesPerTick(200));
        spawn(CRATE, 500);

        Client joiner = connect(ROUGH, 1);
        settle();

        assertThat(joiner.calls.all()).hasSize(501).endsWith("caught up");
    }

    @Test
    void resendingAllLetsANewReplicaStartThereAndTellsTheOldOneNothing() {
        long unit = world.spawn(UNIT);
        NAME.set(world, unit, "Ann");
        Client client = join();

        client.connection.resendAll();
        commit();
        Packets keyframe = client.exchange();
        settle();

        assertThat(client.calls.all()).isEmpty();
        try (Replica fresh = new Replica(SCHEMA)) {
            keyframe.forEach(fresh::receive);
            assertThat(NAME.get(fresh, unit)).isEqualTo("Ann");
        }
    }

    @Test
    void aSilentClientIsSentLessThenReportedAndRecoversWhenAcksResume() {
        restart(config().timeoutTicks(100));
        checkOnlyWhenSettled();
        long[] crates = spawn(CRATE, 500);
        Client client = join();
        client.link.setFaults(BLACKOUT);
        int[] bytes = new int[200];

        for (int i = 0; i < bytes.length; i++) {
            for (long crate : crates) {
                WEIGHT.set(world, crate, i + 1f);
            }
            bytes[i] = tick();
            assertThat(client.connection.isTimedOut()).as("after %d ticks", i).isEqualTo(i >= 100);
        }

        assertThat(Arrays.stream(bytes, 100, 200).sum()).isPositive().isLessThan(100 * bytes[0] / 10);
        assertThat(client.connection.isClosed()).isFalse();
        client.link.setFaults(Faults.NONE);
        settle();
        assertThat(client.connection.isTimedOut()).isFalse();
    }

    @Test
    void aClientWithNothingToAcknowledgeNeverTimesOut() {
        restart(config().timeoutTicks(10));
        Client client = join();

        ticks(100);

        assertThat(client.connection.isTimedOut()).isFalse();
    }
}
