package io.shadowring.stress.races;

import io.shadowring.server.Visibility;
import org.openjdk.jcstress.annotations.Actor;
import org.openjdk.jcstress.annotations.Arbiter;
import org.openjdk.jcstress.annotations.Expect;
import org.openjdk.jcstress.annotations.JCStressTest;
import org.openjdk.jcstress.annotations.Outcome;
import org.openjdk.jcstress.annotations.State;
import org.openjdk.jcstress.infra.results.L_Result;

/** A commit forgets a closed connection while a sender is finding out what is hidden from it. */
@JCStressTest
@Outcome(id = "nothing", expect = Expect.ACCEPTABLE, desc = "The hidden card stayed hidden.")
@State
public class DisconnectAgainstFirstSend {
    private final Duel duel = new Duel();

    public DisconnectAgainstFirstSend() {
        duel.world.setVisibility(duel.connection, duel.card, Visibility.HIDDEN);
        duel.world.commit();
    }

    @Actor
    public void game() {
        duel.world.adoptThread();
        duel.connection.close();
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
