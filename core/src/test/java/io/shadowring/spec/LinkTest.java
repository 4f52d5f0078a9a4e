package io.shadowring.spec;

import static io.shadowring.spec.Game.BLACKOUT;
import static io.shadowring.spec.Game.HEALTH;
import static io.shadowring.spec.Game.ROUGH;
import static io.shadowring.spec.Game.UNIT;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import io.shadowring.testing.Faults;
import io.shadowring.testing.Pipe;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.agrona.concurrent.UnsafeBuffer;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The simulated link does to packets what its faults and its seed say. */
class LinkTest extends Scenario {
    private static final int PACKETS = 5000;

    private record Arrival(int number, int ticksLate) {}

    @Test
    void aPerfectPipeDeliversEachPacketOnceInOrderAfterItsDelay() {
        assertThat(arrivals(Faults.NONE, 3, 1))
                .isEqualTo(IntStream.range(0, PACKETS)
                        .mapToObj(number -> new Arrival(number, 3))
                        .toList());
    }

    @Test
    void lossAndDuplicationHappenAtTheirRates() {
        assertThat(arrivals(Faults.NONE.withLoss(0.2), 0, 1)).hasSizeBetween(3900, 4100);
        assertThat(arrivals(Faults.NONE.withDuplication(0.2), 0, 1)).hasSizeBetween(5900, 6100);
        assertThat(arrivals(BLACKOUT, 0, 1)).isEmpty();
    }

    @Test
    void jitterReordersWithinItsBound() {
        List<Arrival> arrivals = arrivals(Faults.NONE.withJitter(2), 1, 1);

        assertThat(arrivals.stream().map(Arrival::ticksLate).distinct()).containsExactlyInAnyOrder(1, 2, 3);
        List<Integer> numbers = arrivals.stream().map(Arrival::number).toList();
        assertThat(numbers)
                .hasSize(PACKETS)
                .isNotEqualTo(numbers.stream().sorted().toList());
    }

    @Test
    void aSeedRepeatsItsFaults() {
        assertThat(arrivals(ROUGH, 0, 1)).isEqualTo(arrivals(ROUGH, 0, 1)).isNotEqualTo(arrivals(ROUGH, 0, 2));
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 2, 5})
    void aStepCarriesAChangeThereAndItsAckBackInOneRoundTrip(int roundTrip) {
        long unit = world.spawn(UNIT);
        Client client = connect(Faults.NONE.withRoundTrip(roundTrip), 0);
        settle();

        HEALTH.set(world, unit, 1);
        for (int i = 1; i <= roundTrip; i++) {
            commit();
            client.link.step();
            assertThat(client.link.isSettled()).isEqualTo(i == roundTrip);
        }

        assertThat(HEALTH.get(client.replica, unit)).isOne();
    }

    @Test
    void impossibleFaultsAreRefused() {
        Stream.<ThrowingCallable>of(
                        () -> ROUGH.withLoss(1.1),
                        () -> ROUGH.withDuplication(Double.NaN),
                        () -> ROUGH.withRoundTrip(0),
                        () -> ROUGH.withJitter(-1))
                .forEach(call -> assertThatIllegalArgumentException().isThrownBy(call));
    }

    private static List<Arrival> arrivals(Faults faults, int delay, long seed) {
        Pipe pipe = new Pipe(seed);
        pipe.setFaults(faults, delay);
        UnsafeBuffer packet = new UnsafeBuffer(new byte[8]);
        List<Arrival> arrivals = new ArrayList<>();
        for (int tick = 0; tick < PACKETS || pipe.size() > 0; tick++) {
            int now = tick;
            if (tick < PACKETS) {
                packet.putInt(4, tick);
                pipe.onPacket(packet, 4, 4);
            }
            pipe.deliver((buffer, offset, length) ->
                    arrivals.add(new Arrival(buffer.getInt(offset), now - buffer.getInt(offset))));
        }
        return arrivals;
    }
}
