package io.shadowring.quic;

import static org.assertj.core.api.Assertions.assertThat;

import com.sun.management.ThreadMXBean;
import io.shadowring.Counter;
import io.shadowring.quic.testing.FaultyRelay;
import io.shadowring.server.Connection;
import io.shadowring.testing.Faults;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.util.SplittableRandom;
import org.junit.jupiter.api.Test;

class GameThreadTest {
    private final SplittableRandom random = new SplittableRandom(1);

    @Test
    void ticksOfServerAndClientsAllocateNothingUnderLoss() throws IOException {
        ThreadMXBean threads = (ThreadMXBean) ManagementFactory.getThreadMXBean();
        try (Game game = new Game()) {
            FaultyRelay relay = game.relay();
            long[] units = game.spawn(100);
            game.join("ada");
            game.join("bob");
            relay.setFaults(Faults.NONE.withLoss(0.05));
            // Loading a class allocates, so look for a stretch after all have been loaded.
            long allocated = -1;
            for (int stretch = 0; stretch < 10 && allocated != 0; stretch++) {
                long before = threads.getCurrentThreadAllocatedBytes();
                play(game, units, 200);
                allocated = threads.getCurrentThreadAllocatedBytes() - before;
            }
            assertThat(allocated).isZero();
            assertThat(game.world.counter(Counter.PACKETS_LOST)).isPositive();
        }
    }

    @Test
    void congestionLowersWhatIsSentAndTheGamesOwnBudgetStands() throws IOException {
        try (Game game = new Game()) {
            FaultyRelay relay = game.relay();
            long[] units = game.spawn(2000);
            QuicClient client = game.join("ada");
            Session<String> session = game.joins.get(0);
            Connection connection = session.connection();
            connection.setBytesPerTick(6000);

            relay.setFaults(Faults.NONE.withLoss(0.1).withRoundTrip(20));
            game.tickUntil(() -> change(game, units) && session.allowedBytesPerTick() < 1200);
            assertThat(bytesPerTick(game, units, connection)).isLessThan(2400);
            assertThat(connection.bytesPerTick()).isEqualTo(6000);

            relay.setFaults(Faults.NONE);
            game.tickUntil(() -> change(game, units) && session.allowedBytesPerTick() > 12_000);
            assertThat(bytesPerTick(game, units, connection)).isLessThanOrEqualTo(6000);
            game.assertBecomesExact(client);
        }
    }

    @Test
    void packetsDoNotPileUpBehindAPathThatCarriesLessThanOneATick() throws IOException {
        try (Game game = new Game()) {
            FaultyRelay relay = game.relay();
            long[] units = game.spawn(300);
            QuicClient client = game.join("ada");
            relay.setFaults(Faults.NONE.withLoss(0.1).withRoundTrip(30));
            play(game, units, 1000);

            long sent = game.joins.get(0).connection().counter(Counter.PACKETS_SENT);
            assertThat(client.replica().counter(Counter.PACKETS_RECEIVED)).isGreaterThan(sent / 2);
        }
    }

    private long bytesPerTick(Game game, long[] units, Connection connection) {
        long before = connection.counter(Counter.BYTES_SENT);
        play(game, units, 50);
        return (connection.counter(Counter.BYTES_SENT) - before) / 50;
    }

    private void play(Game game, long[] units, int ticks) {
        for (int i = 0; i < ticks; i++) {
            change(game, units);
            game.tick();
        }
    }

    private boolean change(Game game, long[] units) {
        for (long unit : units) {
            Game.HEALTH.set(game.world, unit, random.nextInt());
        }
        return true;
    }
}
