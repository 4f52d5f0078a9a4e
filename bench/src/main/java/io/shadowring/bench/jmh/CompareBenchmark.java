package io.shadowring.bench.jmh;

import io.shadowring.bench.rig.Network;
import io.shadowring.bench.rig.Rig;
import io.shadowring.bench.rig.ScriptGame;
import io.shadowring.bench.workload.Workload;
import io.shadowring.server.World;
import io.shadowring.testing.Faults;
import org.agrona.concurrent.UnsafeBuffer;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Level;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Setup;

/** The commit of an {@code arena} tick, with no connections. */
@SuppressWarnings("NullAway.Init")
public class CompareBenchmark extends Suite {
    /** With {@code rows}, all 10,000 actors are also written in bulk, so the commit must find the changed ones. */
    @Param({"setters", "rows"})
    public String writes;

    private final UnsafeBuffer row = new UnsafeBuffer(new byte[256]);
    private Rig rig;

    @Setup
    public void start() {
        rig = new Rig(new ScriptGame(Workload.ARENA.standard()), Network.simulated(1, Faults.NONE, 0), 1);
        rig.transport().connection(0).close();
    }

    @Setup(Level.Invocation)
    public void write() {
        rig.choose();
        rig.write();
        if (writes.equals("rows")) {
            World world = rig.world();
            for (long actor = world.nextActor(World.NO_ACTOR);
                    actor != World.NO_ACTOR;
                    actor = world.nextActor(actor)) {
                world.getRow(actor, row, 0);
                world.putRow(actor, row, 0);
            }
        }
    }

    @Benchmark
    public long commit() {
        return rig.world().commit();
    }
}
