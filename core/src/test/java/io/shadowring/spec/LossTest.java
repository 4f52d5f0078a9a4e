package io.shadowring.spec;

import static io.shadowring.layout.ActorReader.NO_ACTOR;
import static io.shadowring.spec.Game.BLACKOUT;
import static io.shadowring.spec.Game.CRATE;
import static io.shadowring.spec.Game.HEALTH;
import static io.shadowring.spec.Game.HEAT;
import static io.shadowring.spec.Game.HIT;
import static io.shadowring.spec.Game.NAME;
import static io.shadowring.spec.Game.ROUGH;
import static io.shadowring.spec.Game.SCORE;
import static io.shadowring.spec.Game.UNIT;
import static org.assertj.core.api.Assertions.assertThat;

import io.shadowring.Counter;
import io.shadowring.Receipt;
import io.shadowring.testing.Faults;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Values reach a client whichever packets and acks are lost, late or repeated. */
class LossTest extends Scenario {
    private long unit;
    private Client client;

    @BeforeEach
    void spawnAndJoin() {
        unit = world.spawn(UNIT);
        client = join();
    }

    @ParameterizedTest
    @ValueSource(ints = {0, 1, 5})
    void aLastUpdateArrivesThoughItAndItsRepairsAreDropped(int repairsDropped) {
        HEALTH.set(world, unit, 1);
        commitAndDrop(client);
        for (int i = 0; i < repairsDropped; i++) {
            awaitPackets(client);
        }
        settle();

        assertThat(HEALTH.get(client.replica, unit)).isEqualTo(1);
        assertThat(client.connection.counter(Counter.PACKETS_LOST)).isEqualTo(1 + repairsDropped);
    }

    @Test
    void aLostAckCausesARepairButNoSecondCallback() {
        HEALTH.set(world, unit, 1);
        client.deliver(commitAndHold(client));
        assertThat(client.reply().count()).isOne();

        client.deliverAndAck(awaitPackets(client));
        settle();

        assertThat(client.calls.all()).containsExactly("change health");
    }

    @Test
    void aValueReturnsToWhatWasLastAcknowledgedThoughAnotherArrivedBetween() {
        underEveryLoss(() -> {
            spawnAndJoin();
            write(1);
            settle();
            return new Play(client, List.of(() -> write(2), () -> write(1)), () -> {
                assertThat(HEALTH.get(client.replica, unit)).isEqualTo(1);
                assertThat(HEAT.get(client.replica, unit)).isEqualTo(1);
                assertThat(NAME.get(client.replica, unit)).isEqualTo("1");
            });
        });
    }

    @Test
    void twoPacketsThatArriveReversedAndThenAgainAreBothApplied() {
        HEALTH.set(world, unit, 1);
        Packets first = commitAndHold(client);
        SCORE.set(world, unit, 2);
        Packets second = commitAndHold(client);

        assertThat(client.deliver(second, first, second, first))
                .containsExactly(Receipt.ACCEPTED, Receipt.ACCEPTED, Receipt.DUPLICATE, Receipt.DUPLICATE);

        assertThat(client.replica.tickOf(unit)).isEqualTo(world.tick());
        settle();
        assertThat(client.calls.all()).containsExactly("change health score");
    }

    @Test
    void aLateRecordOfAbsoluteValuesIsAcceptedAndServesAsABaseline() {
        SCORE.set(world, unit, 7);
        // With no ack for longer than baselines are kept, the records that follow are absolute.
        for (int i = 0; i < 20; i++) {
            HEALTH.set(world, unit, i);
            commitAndDrop(client);
        }
        HEALTH.set(world, unit, 50);
        Packets first = commitAndHold(client);
        HEALTH.set(world, unit, 60);
        Packets second = commitAndHold(client);
        client.deliver(second);
        client.reply();

        assertThat(client.deliver(first)).containsExactly(Receipt.ACCEPTED);
        HEALTH.set(world, unit, 70);
        settle();
        assertThat(HEALTH.get(client.replica, unit)).isEqualTo(70);
    }

    @Test
    void timeoutsOnAQuietLossyLinkDoNotInflateItsRoundTrip() {
        for (int seed = 0; seed < 100; seed++) {
            restart();
            unit = world.spawn(UNIT);
            client = connect(new Faults(0.5, 0.2, 4, 4), seed);
            for (int i = 1; i <= 3; i++) {
                HEALTH.set(world, unit, i);
                settle();
                assertThat(client.connection.roundTripTicks()).isLessThan(20);
            }
        }
    }

    @Test
    void aValueThatChangesEveryTickIsRightAtEveryTickWhileAcksTakeFive() {
        client.link.setFaults(Faults.NONE);
        client.link.toServer().setFaults(Faults.NONE, 5);

        for (int i = 1; i <= 200; i++) {
            SCORE.set(world, unit, i * i);
            tick();
            assertThat(SCORE.get(client.replica, unit)).isEqualTo(i * i);
        }
        settle();
    }

    @ParameterizedTest
    @ValueSource(ints = {31, 32, 33, 63, 64, 65, 300, 70_000})
    void aClientRecoversAfterItsAcksAreWithheldAndMemoryStaysFlat(int ticks) {
        client.link.setFaults(Faults.NONE, BLACKOUT);
        NAME.set(world, unit, "written once");
        long before = offHeapBytes();
        long plateau = 0;

        for (int i = 1; i <= ticks; i++) {
            SCORE.set(world, unit, i);
            tick();
            plateau = i <= 10_000 ? offHeapBytes() : plateau;
        }

        assertThat(offHeapBytes()).isEqualTo(plateau).isLessThan(before + 256 * 1024);
        client.link.setFaults(Faults.NONE);
        settle();
        assertThat(SCORE.get(client.replica, unit)).isEqualTo(ticks);
    }

    @ParameterizedTest
    @ValueSource(longs = {1L << 7, 1L << 8, 1L << 14, 1L << 16, 1L << 31, 1L << 32, 1L << 56, 1L << 61})
    void ticksSequenceNumbersAndGenerationsPassTheirLimits(long limit) {
        restart(config().initialTick(limit - 10).firstGeneration((int) limit - 3));
        client = connect(ROUGH, limit);
        long steady = world.spawn(UNIT);
        Set<Long> handles = new HashSet<>();

        for (int i = 0; i < 40; i++) {
            long brief = world.spawn(CRATE);
            assertThat(handles.add(brief)).isTrue();
            SCORE.set(world, steady, Integer.MAX_VALUE - 20 + i);
            world.setOwner(steady, i % 2 == 0 ? client.connection : null);
            world.events().send(client.connection, HIT.from(world, i));
            tick();
            world.despawn(brief);
            tick();
        }
        settle();

        assertThat(handles).doesNotContain(NO_ACTOR);
        assertThat(client.calls.events()).hasSize(40);
        assertThat(client.replica.tickOf(steady)).isGreaterThan(limit);
    }

    private void write(int value) {
        HEALTH.set(world, unit, value);
        HEAT.set(world, unit, (float) value);
        NAME.set(world, unit, Integer.toString(value));
    }

    private long offHeapBytes() {
        return world.offHeapBytes() + client.replica.offHeapBytes();
    }
}
