package io.shadowring.stress.races;

import org.openjdk.jcstress.annotations.Actor;
import org.openjdk.jcstress.annotations.Arbiter;
import org.openjdk.jcstress.annotations.Expect;
import org.openjdk.jcstress.annotations.JCStressTest;
import org.openjdk.jcstress.annotations.Outcome;
import org.openjdk.jcstress.annotations.State;
import org.openjdk.jcstress.infra.results.L_Result;

/** The actor that a sender is encoding is freed, and its slot goes to one of another layout. */
@JCStressTest
@Outcome(id = "rank 1 secret 1 at tick 1", expect = Expect.ACCEPTABLE, desc = "A commit overtook the send.")
@Outcome(id = "rank 2 secret 2 at tick 2", expect = Expect.ACCEPTABLE, desc = "The send came first.")
@Outcome(id = "nothing", expect = Expect.ACCEPTABLE, desc = "The send saw the despawn.")
@Outcome(id = "blank", expect = Expect.ACCEPTABLE, desc = "The send saw the next tenant.")
@State
public class SlotReuseAgainstUpdate {
    private final Duel duel = new Duel().withBaseline();

    @Actor
    public void game() {
        duel.world.adoptThread();
        duel.world.despawn(duel.card);
        duel.world.commit();
        duel.world.spawn(Duel.BLANK);
        duel.world.commit();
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
