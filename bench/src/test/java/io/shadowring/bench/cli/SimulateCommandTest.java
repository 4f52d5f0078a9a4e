package io.shadowring.bench.cli;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class SimulateCommandTest {
    @Test
    void itSummarisesMatchesThatPass() {
        assertThat(Result.of("simulate --seed 3 --runs 20").exact().out())
                .startsWith("20 matches from seed 3: 0 failed");
    }

    @Test
    void itsJsonSaysWhatWasPlayed() {
        Result result =
                Result.of("simulate --seed -5 --runs 20 --threads 2 --json").exact();

        assertThat(result.number("matches")).isEqualTo(20);
        assertThat(result.number("packets")).isPositive();
        assertThat(result.json().getAsJsonArray("failures")).isEmpty();
    }

    @Test
    void aTraceGoesToStandardError() {
        Result result = Result.of("simulate --runs 1 --trace --json").exact();

        assertThat(result.err()).contains("layout L0", "connect c0", "COMMIT", "SETTLING");
        assertThat(result.number("failed")).isZero();
    }

    @Test
    void badOptionsAreRefusedWithTheirCause() {
        Result.of("simulate --runs 0").refusedFor("--runs must be from 1");
        Result.of("simulate --threads 0").refusedFor("--threads must be from 1");
        Result.of("simulate --seed many").refusedFor("--seed");
        Result.of("simulate --trace").refusedFor("--trace needs --runs 1");
    }
}
