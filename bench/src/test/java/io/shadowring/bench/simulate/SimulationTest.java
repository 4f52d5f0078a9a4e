package io.shadowring.bench.simulate;

import static org.assertj.core.api.Assertions.assertThat;

import io.shadowring.bench.simulate.Simulation.Outcome;
import io.shadowring.offheap.Pool;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

class SimulationTest {
    @Test
    void thousandsOfFaultyMatchesKeepEveryGuarantee() throws InterruptedException {
        Outcome outcome = new Simulation(2, null).run(1, 3_000, 1, done -> {});

        assertThat(outcome.failures()).isEmpty();
        assertThat(outcome.matches()).isEqualTo(3_000);
        assertThat(Tally.Count.values())
                .allSatisfy(count ->
                        assertThat(outcome.tally().get(count)).as(count.label()).isPositive());
    }

    @Test
    void aSeedRepeatsItsMatchStepForStepAloneOrAmongOthers() throws InterruptedException {
        List<String> together = new ArrayList<>();
        List<String> alone = new ArrayList<>();

        new Simulation(1, together::add).run(-10, 20, 1, done -> {});
        for (long seed = -10; seed < 10; seed++) {
            new Simulation(1, alone::add).run(seed, 1, 1, done -> {});
        }

        assertThat(alone).isEqualTo(together).anyMatch(line -> line.contains("server sends"));
    }

    @Test
    void theNumberOfThreadsDoesNotChangeWhatIsPlayed() throws InterruptedException {
        Tally one = new Simulation(1, null).run(7, 100, 1, done -> {}).tally();
        Tally three = new Simulation(3, null).run(7, 100, 1, done -> {}).tally();

        assertThat(Tally.Count.values())
                .allSatisfy(count -> assertThat(three.get(count)).isEqualTo(one.get(count)));
    }

    @Test
    void anExceptionInAMatchIsReportedWithItsSeed() throws InterruptedException {
        Simulation simulation = new Simulation(1, line -> {
            if (line.startsWith("COMMIT")) {
                throw new IllegalStateException("planted");
            }
        });

        Outcome outcome = simulation.run(40, 2, 1, done -> {});

        assertThat(outcome.failures()).extracting(Failure::seed).containsExactly(40L, 41L);
        assertThat(outcome.failures())
                .allMatch(failure ->
                        failure.check() == Check.CRASH && failure.problem().contains("planted"));
    }

    @Test
    void memoryLeftOpenByAMatchIsReported() throws InterruptedException {
        try (Pool leaky = new Pool()) {
            Outcome outcome = new Simulation(1, line -> leaky.allocate(64)).run(5, 1, 1, done -> {});

            assertThat(outcome.failures()).extracting(Failure::check).containsExactly(Check.MEMORY);
        }
    }
}
