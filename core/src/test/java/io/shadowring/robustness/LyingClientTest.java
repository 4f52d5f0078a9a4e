package io.shadowring.robustness;

import static org.assertj.core.api.Assertions.assertThat;

import io.shadowring.Counter;
import io.shadowring.Receipt;
import io.shadowring.robustness.rig.Client;
import io.shadowring.robustness.rig.Digest;
import io.shadowring.robustness.rig.Game;
import io.shadowring.robustness.rig.Match;
import io.shadowring.server.Connection;
import io.shadowring.testing.Faults;
import java.util.function.Consumer;
import org.agrona.concurrent.UnsafeBuffer;
import org.junit.jupiter.api.Test;

class LyingClientTest {
    @Test
    void anAckOfPacketsNotYetSentIsMalformedAndTheLiarStillBecomesExact() {
        try (Match match = new Match(12, 1)) {
            Connection liar = match.join(Client.ROUGH).connection;
            for (int tick = 0; tick < 100; tick++) {
                match.play(1);
                long unsent = liar.counter(Counter.PACKETS_SENT);
                assertThat(feed(liar, Forgery.ackOfAll(unsent))).isEqualTo(Receipt.MALFORMED);
                assertThat(feed(liar, Forgery.ackOfAll((1L << 62) - 1))).isEqualTo(Receipt.MALFORMED);
            }
            assertThat(liar.counter(Counter.DROPPED_MALFORMED)).isEqualTo(200);
            match.requireConvergence();
        }
    }

    @Test
    void aStatusThatTakesEventsNeverSentIsMalformed() {
        try (Match match = new Match(1, 1)) {
            match.churn.withoutEvents();
            Connection liar = match.join(Faults.NONE).connection;
            match.play(1);
            assertThat(feed(liar, statusOfTaken(0))).isEqualTo(Receipt.ACCEPTED);
            assertThat(feed(liar, statusOfTaken(1))).isEqualTo(Receipt.MALFORMED);
        }
    }

    @Test
    void aClientThatAcknowledgesWhatItNeverGotChangesNoByteSentToAnother() {
        long besideASilentClient = bytesToABystander(liar -> {});
        long besideALiar = bytesToABystander(liar -> {
            long sent = liar.counter(Counter.PACKETS_SENT);
            assertThat(feed(liar, Forgery.ackOfAll(sent - 1))).isEqualTo(Receipt.ACCEPTED);
            assertThat(feed(liar, Forgery.ackOfAll(sent + 40))).isEqualTo(Receipt.MALFORMED);
            assertThat(liar.offHeapBytes()).isLessThan(1 << 20);
        });
        assertThat(besideALiar).isEqualTo(besideASilentClient);
    }

    private static long bytesToABystander(Consumer<Connection> answer) {
        Digest digest = new Digest();
        try (Match match = new Match(24, 1)) {
            match.churn.withoutEvents();
            Connection other = match.world.connect(Game.SCHEMA);
            Client bystander = match.join(Client.ROUGH);
            for (int tick = 0; tick < 500; tick++) {
                match.churn.tick();
                other.send((buffer, offset, length) -> {});
                answer.accept(other);
                bystander.connection.send((buffer, offset, length) -> {
                    digest.onPacket(buffer, offset, length);
                    bystander.link.toClient().onPacket(buffer, offset, length);
                });
                bystander.step();
            }
            match.requireConvergence();
        }
        return digest.value();
    }

    /** A status of 0 or 1 events taken, and no events. */
    private static UnsafeBuffer statusOfTaken(int taken) {
        return new Forgery(Forgery.EVENTS, 0, 0)
                .golomb(taken)
                .golomb(0)
                .bits(0, 1)
                .finish();
    }

    private static Receipt feed(Connection connection, UnsafeBuffer packet) {
        return connection.receive(packet, 0, packet.capacity());
    }
}
