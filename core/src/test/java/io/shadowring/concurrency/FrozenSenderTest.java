package io.shadowring.concurrency;

import static org.assertj.core.api.Assertions.assertThat;

import io.shadowring.Counter;
import io.shadowring.Receipt;
import io.shadowring.offheap.Pool;
import io.shadowring.robustness.rig.Client;
import io.shadowring.robustness.rig.Crew;
import io.shadowring.robustness.rig.Injection;
import io.shadowring.robustness.rig.Match;
import io.shadowring.server.CloseReason;
import io.shadowring.server.SendResult;
import io.shadowring.server.Sender;
import io.shadowring.testing.Faults;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CountDownLatch;
import org.agrona.concurrent.UnsafeBuffer;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** One sender stops with half of its first packet copied, and more packets to come. */
class FrozenSenderTest {
    private final long bytesBefore = Pool.processBytes();
    private final Match match = new Match(40, 1);
    private final Client other = match.join(Faults.NONE);
    private final Client frozen = match.join(Faults.NONE);
    private final List<byte[]> packets = new ArrayList<>();
    private final List<byte[]> answers = new ArrayList<>();
    private final CountDownLatch thaw = new CountDownLatch(1);
    private final Crew crew = new Crew();
    private long frozenTick;

    @BeforeEach
    void freezeASender() {
        match.churn.withoutEvents();
        match.play(50);
        match.clients.remove(frozen);
        match.play(1);
        frozen.connection.send(frozen.link.toClient());
        frozen.link.toClient().deliver(frozen.replica::receive);
        frozen.replica.send(Injection.into(answers));
        match.play(1);
        frozenTick = match.world.tick();
        CountDownLatch stopped = new CountDownLatch(1);
        Sender sender = match.world.newSender();
        crew.start(
                "frozen",
                () -> sender.send(frozen.connection, (buffer, offset, length) -> {
                    byte[] packet = new byte[length];
                    buffer.getBytes(offset, packet, 0, length / 2);
                    stopped.countDown();
                    Crew.await(thaw);
                    buffer.getBytes(offset + length / 2, packet, length / 2, length - length / 2);
                    packets.add(packet);
                }));
        Crew.await(stopped);
    }

    @AfterEach
    void allMemoryIsReturned() {
        thaw.countDown();
        crew.close();
        frozen.close();
        match.close();
        assertThat(Pool.processBytes()).isEqualTo(bytesBefore);
    }

    @Test
    void aThousandCommitsAndAnotherSenderGoOnAndItsPacketsAreStillWhole() {
        for (int tick = 1; tick <= 1000; tick++) {
            match.play(1);
            assertThat(other.replica.tick()).isEqualTo(frozenTick + tick);
        }

        thawAndCheckItsPackets();

        match.clients.add(frozen);
        match.play(20);
        match.requireConvergence();
    }

    @Test
    void otherCallsOnItsConnectionReturnAtOnceAndLoseNothing() {
        byte[] ack = answers.get(0);
        long received = frozen.connection.counter(Counter.PACKETS_RECEIVED);
        assertThat(frozen.connection.send(Injection.into(answers))).isEqualTo(SendResult.BUSY);
        assertThat(frozen.connection.receive(new UnsafeBuffer(ack), 0, ack.length))
                .isEqualTo(Receipt.QUEUED);

        thawAndCheckItsPackets();

        assertThat(frozen.connection.counter(Counter.PACKETS_RECEIVED)).isEqualTo(received + 1);
    }

    @Test
    void itsConnectionCanCloseAndBeReplacedUnderIt() {
        frozen.connection.close();
        match.play(1);
        match.join(Client.ROUGH);
        match.play(200);

        thawAndCheckItsPackets();

        match.requireConvergence();
    }

    @Test
    void closingTheWorldReturnsAtOnceAndTheSenderFreesTheMemoryAsItLeaves() {
        match.close();
        assertThat(frozen.connection.closeReason()).isEqualTo(CloseReason.WORLD_CLOSED);
        assertThat(Pool.processBytes()).isGreaterThan(bytesBefore + frozen.replica.offHeapBytes());

        thawAndCheckItsPackets();

        assertThat(Pool.processBytes()).isEqualTo(bytesBefore + frozen.replica.offHeapBytes());
    }

    private void thawAndCheckItsPackets() {
        thaw.countDown();
        crew.close();
        assertThat(packets).hasSizeGreaterThan(1);
        for (byte[] packet : packets) {
            assertThat(frozen.replica.receive(new UnsafeBuffer(packet), 0, packet.length))
                    .isEqualTo(Receipt.ACCEPTED);
        }
        assertThat(frozen.replica.tick()).isEqualTo(frozenTick);
        frozen.checkAll();
    }
}
