package io.shadowring.bench.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class QuicCommandsTest {
    @TempDir
    Path directory;

    @Test
    void shouldReplayExactlyOverQuicAndABadNetwork() throws IOException {
        StringBuilder rows = new StringBuilder("tick,id,x\n");
        for (int tick = 0; tick < 100; tick++) {
            for (int id = tick / 10; id < tick / 10 + 5; id++) {
                rows.append(tick + "," + id + "," + tick * id + "\n");
            }
        }
        Path trace = Files.writeString(directory.resolve("trace.csv"), rows);

        Result result = Result.of(
                        "replay",
                        trace,
                        "--transport quic --clients 3 --loss 0.2 --duplicate 0.05 --rtt 4 --jitter 3 --json")
                .exact();

        assertThat(result.number("bytes_per_client_tick")).isPositive();
    }

    @Test
    void shouldKeepATrialsClientsExactThroughKillsAndWriteItsResult() {
        Path out = directory.resolve("trial.md");

        Result result = Result.of("trial --clients 5 --actors 100 --seconds 1 --kills 10 --json --out", out)
                .exact();

        assertThat(result.number("kills")).isPositive();
        assertThat(result.number("checked_updates")).isPositive();
        assertThat(out).content().contains("all exact", "`game-server`", "`quic-server`", "`quic-client`");
    }

    @Test
    void shouldRefuseATrialWithoutBounds() {
        Result.of("trial --seconds 0").refusedFor("--seconds");
        Result.of("trial --clients 1001").refusedFor("--clients");
    }
}
