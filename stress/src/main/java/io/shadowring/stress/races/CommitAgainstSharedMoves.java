package io.shadowring.stress.races;

import org.openjdk.jcstress.annotations.Actor;
import org.openjdk.jcstress.annotations.Arbiter;
import org.openjdk.jcstress.annotations.Expect;
import org.openjdk.jcstress.annotations.JCStressTest;
import org.openjdk.jcstress.annotations.Outcome;
import org.openjdk.jcstress.annotations.State;
import org.openjdk.jcstress.infra.results.L_Result;

/** A commit moves actors whose floats a sender is copying straight into a shared packet. */
@JCStressTest
@Outcome(id = "rank 1 secret 0 at tick 1", expect = Expect.ACCEPTABLE, desc = "The commit overtook the send.")
@Outcome(id = "rank 2 secret 0 at tick 2", expect = Expect.ACCEPTABLE, desc = "The send came first.")
@Outcome(id = "rank 3 secret 0 at tick 3", expect = Expect.ACCEPTABLE, desc = "The commit came first.")
@State
public class CommitAgainstSharedMoves {
    private final Duel duel = new Duel(3).withBaseline();

    @Actor
    public void game() {
        duel.world.adoptThread();
        duel.commitRank(3);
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
