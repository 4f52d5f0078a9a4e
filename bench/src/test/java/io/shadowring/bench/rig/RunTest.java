package io.shadowring.bench.rig;

import static org.assertj.core.api.Assertions.assertThat;

import io.shadowring.bench.measure.Length;
import io.shadowring.bench.measure.Outcome;
import io.shadowring.bench.workload.Scenario;
import io.shadowring.bench.workload.Workload;
import io.shadowring.layout.RepLayout;
import io.shadowring.layout.Schema;
import io.shadowring.server.World;
import io.shadowring.server.WorldConfig;
import java.util.function.Supplier;
import org.junit.jupiter.api.Test;

class RunTest {
    private static final Scenario INTEREST = Workload.INTEREST.standard().sized(500, 3);

    @Test
    void shouldNoticeWhenOneReplicaCannotStandForAll() {
        assertThat(play(() -> new ScriptGame(INTEREST), 1).mismatches().first())
                .singleElement()
                .asString()
                .contains("other bytes");
    }

    @Test
    void shouldCountGarbageMadeInATick() {
        assertThat(play(Litter::new, 3).figures().heapBytesPerTick()).isGreaterThanOrEqualTo(1_000);
    }

    private static Outcome play(Supplier<Game> games, int replicas) {
        return new Run(games, Network.of(INTEREST), replicas, 1, new Length(2, 5)).play(false, done -> {});
    }

    private static final class Litter implements Game {
        private byte[] kept = new byte[1_000];

        @Override
        public Schema schema() {
            return Schema.of(RepLayout.builder("Nothing").build());
        }

        @Override
        public WorldConfig.Builder config() {
            return WorldConfig.builder();
        }

        @Override
        public void choose(Transport clients) {}

        @Override
        public void write(World world, Transport clients) {
            kept = kept.clone();
        }
    }
}
