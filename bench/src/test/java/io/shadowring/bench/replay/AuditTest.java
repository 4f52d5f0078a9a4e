package io.shadowring.bench.replay;

import static org.assertj.core.api.Assertions.assertThat;

import io.shadowring.bench.measure.Figures;
import io.shadowring.bench.rig.Network;
import io.shadowring.bench.rig.Rig;
import io.shadowring.bench.trace.Trace;
import io.shadowring.server.World;
import io.shadowring.testing.Faults;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class AuditTest {
    @Test
    void shouldCatchAValueThatWasWrongForOneTickOnly(@TempDir Path directory) throws IOException {
        Path file = Files.writeString(directory.resolve("trace.csv"), "tick,id,hp\n7,a,1\n8,a,1\n9,a,3\n");
        Trace trace = Trace.read(file, "tick", "id");
        Tiling tiling = new Tiling(trace, 1);
        TraceLayout layout = new TraceLayout(trace, Map.of());
        TraceGame game = new TraceGame(tiling, layout, new Audit(tiling, layout, 1, null));

        try (Rig rig = new Rig(game, Network.simulated(1, Faults.NONE, 1), 1)) {
            rig.tick();
            World world = rig.world();
            world.putBits(layout.layout().cmds().get(0), world.nextActor(World.NO_ACTOR), World.NO_ITEM, 2);
            rig.tick();
            rig.tick();

            assertThat(rig.finish(new Figures(), Map.of()).mismatches().first())
                    .singleElement()
                    .asString()
                    .contains("id \"a\" as of 8 has \"2\" in column \"hp\"");
        }
    }
}
