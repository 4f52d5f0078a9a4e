package io.shadowring.smoothing;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import java.util.SplittableRandom;
import java.util.function.LongToDoubleFunction;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ServerClockTest {
    private static final double RATE = 30;
    private static final double FRAME = 1.0 / 120;
    /** A time source may wrap, so the tests run across that. */
    private static final long ORIGIN = Long.MAX_VALUE - 3_000_000_000L;

    private final ServerClock clock = new ServerClock(RATE);
    private double now;
    private long newest = -1;
    private double slowest = Double.POSITIVE_INFINITY;
    private double fastest;
    private int starvedFrames;

    @Test
    void onASteadyLinkItRendersTheDelayBehindTheServer() {
        run(10, tick -> tick / RATE);

        assertThat(clock.serverTick(nanos())).isCloseTo(now * RATE, within(0.3));
        assertThat(clock.renderTick(nanos())).isCloseTo(now * RATE - 2, within(0.5));
    }

    @ParameterizedTest
    @ValueSource(doubles = {0.99, 1, 1.01})
    void underJitterAndDriftRenderTimeKeepsItsPaceAndStaysBehindThePackets(double serverSpeed) {
        LongToDoubleFunction arrival = tick -> tick / (RATE * serverSpeed) + new SplittableRandom(tick).nextDouble(0.1);
        run(5, arrival);
        starvedFrames = 0;
        run(120, arrival);

        assertThat(slowest).isGreaterThan(0.85);
        assertThat(fastest).isLessThan(1.15);
        assertThat(starvedFrames).isZero();
        assertThat(newest - clock.renderTick(nanos())).isBetween(0.0, 7.0);
    }

    @Test
    void itRunsOnThroughAnIdleWorldAndMeetsTheNextPacket() {
        run(2, tick -> tick / RATE);
        run(600, tick -> Double.POSITIVE_INFINITY);
        assertThat(clock.renderTick(nanos())).isCloseTo(now * RATE - clock.delayTicks(), within(0.5));

        run(2, tick -> tick / RATE);
        assertThat(slowest).isGreaterThan(0.95);
        assertThat(fastest).isLessThan(1.05);
    }

    @Test
    void afterTheServerLosesTimeRenderTimeWaitsInsteadOfGoingBack() {
        run(20, tick -> tick / RATE + (tick > 60 ? 3 : 0));

        assertThat(slowest).isZero();
        assertThat(newest - clock.renderTick(nanos())).isBetween(0.0, 3.0);
    }

    @Test
    void theBurstAfterAClientStallDoesNotCountAsJitter() {
        run(2, tick -> tick / RATE);
        now += 5;
        while (newest + 1 <= now * RATE) {
            clock.observe(++newest, nanos());
        }

        assertThat(clock.delayTicks()).isLessThan(2.5);
        assertThat(clock.renderTick(nanos())).isCloseTo(now * RATE - 2, within(1.0));
    }

    @Test
    void itSaysSoBeforeTheFirstPacketAndRefusesARateOfZero() {
        clock.observe(-1, 0);

        assertThat(clock.isStarted()).isFalse();
        assertThat(clock.renderTick(0)).isEqualTo(-1);
        assertThatThrownBy(() -> new ServerClock(0)).hasMessageContaining("ticksPerSecond=0");
    }

    /** Draws frames for some seconds, given the time at which each tick's packet arrives. */
    private void run(double seconds, LongToDoubleFunction arrival) {
        for (double end = now + seconds; now < end; ) {
            boolean started = clock.isStarted();
            double before = clock.renderTick(nanos());
            now += FRAME;
            for (long tick = (long) (now * RATE * 1.02); tick > Math.max((double) newest, now * RATE - 200); tick--) {
                newest = arrival.applyAsDouble(tick) <= now ? tick : newest;
            }
            clock.observe(newest, nanos());
            double after = clock.renderTick(nanos());
            if (started) {
                slowest = Math.min(slowest, (after - before) / (FRAME * RATE));
                fastest = Math.max(fastest, (after - before) / (FRAME * RATE));
                starvedFrames += after > newest ? 1 : 0;
            }
        }
    }

    private long nanos() {
        return ORIGIN + Math.round(now * 1e9);
    }
}
