package io.shadowring.stress.races;

import io.shadowring.server.Connection;
import io.shadowring.server.World;
import org.jspecify.annotations.Nullable;
import org.openjdk.jcstress.annotations.Actor;
import org.openjdk.jcstress.annotations.Arbiter;
import org.openjdk.jcstress.annotations.Expect;
import org.openjdk.jcstress.annotations.JCStressTest;
import org.openjdk.jcstress.annotations.Outcome;
import org.openjdk.jcstress.annotations.State;
import org.openjdk.jcstress.infra.results.L_Result;

/** The world closes while a client connects. No connection is left open or holding memory. */
@JCStressTest
@Outcome(id = "refused", expect = Expect.ACCEPTABLE, desc = "The close came first.")
@Outcome(id = "WORLD_CLOSED 0", expect = Expect.ACCEPTABLE, desc = "The connection was made, closed and freed.")
@State
public class CloseAgainstConnect {
    private final World world = new World(Duel.SCHEMA, Duel.CONFIG);
    private @Nullable Connection connection;

    @Actor
    public void game() {
        world.close();
    }

    @Actor
    public void network() {
        try {
            connection = world.connect(Duel.SCHEMA);
        } catch (IllegalStateException closed) {
            connection = null;
        }
    }

    @Arbiter
    public void client(L_Result result) {
        result.r1 = connection == null ? "refused" : connection.closeReason() + " " + connection.offHeapBytes();
    }
}
