package io.shadowring.bench.cli;

import static org.assertj.core.api.Assertions.assertThat;

import io.shadowring.bench.workload.Workload;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

class RunCommandTest {
    private static final String SMALL = "--actors 2000 --clients 9 --warm-up 30 --ticks 50 --json";

    @ParameterizedTest
    @EnumSource
    void shouldKeepEveryClientExactOnEachWorkload(Workload workload) {
        Result result = Result.of("run", workload, SMALL).exact();

        assertThat(result.number("mismatches")).isZero();
        assertThat(result.number("offheap_bytes")).isPositive();
        assertThat(result.number("tick_us_p99")).isGreaterThanOrEqualTo(result.number("tick_us_p50"));
        assertThat(result.json().keySet()).contains("decode_us_p50", "heap_bytes_per_tick", "send_us_p50");
        assertThat(result.number("bytes_per_client_tick") == 0).isEqualTo(workload == Workload.IDLE);
    }

    @Test
    void shouldSendTheSameBytesFromAnyNumberOfThreadsToAnyNumberOfReplicas() {
        assertThat(Result.of("run churn --threads 3 --all-replicas", SMALL)
                        .exact()
                        .number("bytes_per_client_tick"))
                .isEqualTo(Result.of("run churn", SMALL).exact().number("bytes_per_client_tick"));
    }

    @Test
    void shouldSendStandInsWhatItSendsReplicasAndReportTheMemoryInUse() {
        String run = "run mmo --epsilon --actors 3000 --clients 40 --warm-up 100 --ticks 200 --json";

        Result result = Result.of(run).exact();

        assertThat(result.number("replicas")).isEqualTo(8);
        assertThat(result.number("bytes_per_client_tick"))
                .isPositive()
                .isEqualTo(Result.of(run, "--all-replicas").exact().number("bytes_per_client_tick"));
        assertThat(result.number("offheap_warm")).isPositive();
        assertThat(result.json().keySet()).contains("heap_used_warm", "heap_used_end", "offheap_end", "collector");
        assertThat(result.number("allocated_bytes"))
                .as("less than the smallest object for each tick")
                .isLessThan(200 * 16);
    }

    @Test
    void shouldFailWhenAChangeIsPutOff() {
        Result result = Result.of("run arena --budget 1200", SMALL);

        assertThat(result.status()).isOne();
        assertThat(result.err()).contains("put off");
    }

    @Test
    void shouldReportOnlyThePropertiesThatWereSent(@TempDir Path directory) {
        Path page = directory.resolve("run.html");

        Result.of("run", SMALL, "--report", page).exact();

        assertThat(page)
                .content()
                .containsSubsequence("position", "yaw", "health")
                .doesNotContain("velocity", "://");
    }

    @ParameterizedTest
    @CsvSource({
        "run tennis, tennis",
        "run --ticks 0, --ticks",
        "run --threads many, --threads",
        "run --budget 10, --budget",
        "run --report no/such/page.html, no such directory",
        "fly, fly",
        "jmh -wi lots, jmh"
    })
    void shouldRefuseBadArgumentsOnOneLine(String arguments, String cause) {
        Result.of(arguments).refusedFor(cause);
    }

    @Test
    void shouldListItsSubcommands() {
        assertThat(Result.of("--help").exact().out()).contains("run", "replay", "jmh", "compare");
    }
}
