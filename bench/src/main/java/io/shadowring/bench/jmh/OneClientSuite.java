package io.shadowring.bench.jmh;

import io.shadowring.bench.measure.Figures;
import io.shadowring.bench.rig.Network;
import io.shadowring.bench.rig.Rig;
import io.shadowring.bench.rig.ScriptGame;
import io.shadowring.bench.workload.Scenario;
import io.shadowring.bench.workload.Workload;
import io.shadowring.server.WorldConfig;
import java.util.Map;

/** A suite on {@code arena} with a single client. */
public abstract class OneClientSuite extends Suite {
    private final Scenario scenario =
            Workload.ARENA.standard().sized(Workload.ARENA.standard().actors(), 1);

    final Rig rig = new Rig(new ScriptGame(scenario).budget(WorldConfig.UNLIMITED), Network.of(scenario), 1);

    /** The JMH code that extends a suite calls this. */
    protected OneClientSuite() {
        rig.join();
        for (int tick = 0; tick < CHECKED_TICKS; tick++) {
            rig.tick();
        }
        ServerTicks.requireExact(rig.finish(new Figures(), Map.of()).mismatches());
    }

    final void commitTick() {
        rig.choose();
        rig.write();
        rig.world().commit();
    }
}
