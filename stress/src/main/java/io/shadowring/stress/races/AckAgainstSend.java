package io.shadowring.stress.races;

import io.shadowring.Counter;
import io.shadowring.Receipt;
import io.shadowring.server.SendResult;
import org.agrona.concurrent.UnsafeBuffer;
import org.openjdk.jcstress.annotations.Actor;
import org.openjdk.jcstress.annotations.Arbiter;
import org.openjdk.jcstress.annotations.Expect;
import org.openjdk.jcstress.annotations.JCStressTest;
import org.openjdk.jcstress.annotations.Outcome;
import org.openjdk.jcstress.annotations.State;
import org.openjdk.jcstress.infra.results.L_Result;

/** An ack and a send reach a connection together. The ack is applied once, whichever gets in. */
@JCStressTest
@Outcome(id = "ACCEPTED SENT 1", expect = Expect.ACCEPTABLE, desc = "One followed the other.")
@Outcome(id = "QUEUED SENT 1", expect = Expect.ACCEPTABLE, desc = "The send was inside.")
@Outcome(id = "ACCEPTED BUSY 1", expect = Expect.ACCEPTABLE, desc = "The ack was inside.")
@State
public class AckAgainstSend {
    private final Duel duel = new Duel();
    private final UnsafeBuffer ack;
    private Receipt receipt = Receipt.CLOSED;
    private SendResult sent = SendResult.CLOSED;

    public AckAgainstSend() {
        duel.send();
        ack = duel.ack();
        duel.commitRank(2);
    }

    @Actor
    public void network() {
        receipt = duel.connection.receive(ack, 0, ack.capacity());
    }

    @Actor
    public void sender() {
        sent = duel.send();
    }

    @Arbiter
    public void client(L_Result result) {
        duel.send();
        long received = duel.connection.counter(Counter.PACKETS_RECEIVED);
        String held = duel.verdict();
        result.r1 = held.equals("rank 2 secret 2 at tick 2") ? receipt + " " + sent + " " + received : held;
    }
}
