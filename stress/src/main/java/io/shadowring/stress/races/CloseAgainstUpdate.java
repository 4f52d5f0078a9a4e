package io.shadowring.stress.races;

import org.openjdk.jcstress.annotations.Actor;
import org.openjdk.jcstress.annotations.Arbiter;
import org.openjdk.jcstress.annotations.Expect;
import org.openjdk.jcstress.annotations.JCStressTest;
import org.openjdk.jcstress.annotations.Outcome;
import org.openjdk.jcstress.annotations.State;
import org.openjdk.jcstress.infra.results.L_Result;

/** The world closes under a sender. */
@JCStressTest
@Outcome(id = "rank 1 secret 1 at tick 1", expect = Expect.ACCEPTABLE, desc = "The close came first.")
@Outcome(id = "rank 2 secret 2 at tick 2", expect = Expect.ACCEPTABLE, desc = "The send got in, and finished.")
@State
public class CloseAgainstUpdate {
    private final Duel duel = new Duel().withBaseline();

    @Actor
    public void game() {
        duel.world.close();
    }

    @Actor
    public void sender() {
        duel.send();
    }

    @Arbiter
    public void client(L_Result result) {
        result.r1 = duel.verdict();
    }
}
