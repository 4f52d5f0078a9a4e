package io.shadowring.stress;

import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.shadowring.robustness.rig.Game;
import io.shadowring.server.World;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;

@EnabledOnOs(OS.LINUX)
class FootprintTest {
    private final List<byte[]> leaked = new ArrayList<>();

    @Test
    void aLeakOnTheHeapFailsTheSoak() {
        Footprint before = Footprint.measure();
        leaked.add(new byte[16 << 20]);
        List<Footprint> samples = List.of(before, Footprint.measure());

        assertThatThrownBy(() -> Footprint.requireFlat(samples)).hasMessageStartingWith("heap grew");
        leaked.clear();
    }

    @Test
    void aWorldLeftOpenFailsTheSoak() {
        long offHeapBefore = Footprint.measure().offHeap();
        try (World leak = new World(Game.SCHEMA)) {
            leak.commit();
            Footprint after = Footprint.measure();
            List<Footprint> samples = List.of(new Footprint(after.heap(), offHeapBefore, after.resident()), after);

            assertThatThrownBy(() -> Footprint.requireFlat(samples)).hasMessageStartingWith("off-heap memory grew");
        }
    }
}
