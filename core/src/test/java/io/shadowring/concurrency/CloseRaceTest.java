package io.shadowring.concurrency;

import static org.assertj.core.api.Assertions.assertThat;

import io.shadowring.offheap.Pool;
import io.shadowring.robustness.rig.Client;
import io.shadowring.robustness.rig.Crew;
import io.shadowring.robustness.rig.Game;
import io.shadowring.robustness.rig.Match;
import io.shadowring.server.Connection;
import io.shadowring.server.SendResult;
import io.shadowring.server.Sender;
import io.shadowring.server.World;
import io.shadowring.testing.Faults;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.locks.LockSupport;
import org.junit.jupiter.api.Test;

class CloseRaceTest {
    private static final int THREADS = 3;

    @Test
    void closingAWorldUnderThreadsThatConnectAndSendReturnsAllMemory() {
        long bytesBefore = Pool.processBytes();
        for (int round = 0; round < 150; round++) {
            try (Crew crew = new Crew();
                    Match match = new Match(30, round)) {
                CountDownLatch started = new CountDownLatch(1 + round % THREADS);
                for (int i = 0; i < THREADS; i++) {
                    crew.start("sender-" + i, () -> serveUntilClosed(match.world, started));
                }
                Crew.await(started);
                match.play(round % 16);
            }
            assertThat(Pool.processBytes()).as("round " + round).isEqualTo(bytesBefore);
        }
    }

    private static void serveUntilClosed(World world, CountDownLatch started) {
        started.countDown();
        Sender sender;
        Connection connection;
        try {
            sender = world.newSender();
            connection = world.connect(Game.SCHEMA);
        } catch (IllegalStateException tooLate) {
            assertThat(tooLate).hasMessageContaining("closed");
            return;
        }
        // Neither is closed here: that is the world's job.
        Client client = new Client(connection, Faults.NONE, 0);
        try {
            while (sender.send(connection, client.link.toClient()) != SendResult.CLOSED) {
                client.answer();
                client.link.toServer().deliver(connection::receive);
                LockSupport.parkNanos(1);
            }
        } finally {
            client.replica.close();
        }
    }
}
