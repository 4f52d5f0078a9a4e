package io.shadowring.recording;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.BufferedReader;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

/** What only a server in another JVM can show. */
@Timeout(120)
class ProcessTest {
    @TempDir
    Path directory;

    private Process child;

    @AfterEach
    void kill() throws InterruptedException {
        child.destroyForcibly().waitFor();
    }

    @Test
    void afterAKillTheFileOpensUpToAtLeastTheLastTickThatWasWritten() throws Exception {
        start(List.of(), flag -> true);
        long written = 0;
        for (BufferedReader lines = child.inputReader(StandardCharsets.UTF_8); written < 400; ) {
            written = Long.parseLong(lines.readLine());
        }
        kill();

        assertThat(lastWholeTick()).isGreaterThanOrEqualTo(written);
    }

    @Test
    @EnabledOnOs(OS.LINUX)
    void aFileThatCannotGrowIsReportedAndTheServerLives() throws Exception {
        start(List.of("bash", "-c", "ulimit -f 32 && exec \"$@\"", "bash"), flag -> true);

        assertThat(output()).contains("FAILED", "recording failed", file().toString());
        assertThat(child.waitFor()).isZero();
        try (Recording recording = Recording.open(file())) {
            assertThat(recording.ending()).isEqualTo(Ending.CUT_SHORT);
        }
    }

    @Test
    void withoutChroniclesFlagsItNamesThemAndMakesNoFile() throws Exception {
        start(List.of(), flag -> !flag.contains("sun.nio.ch"));

        assertThat(output()).contains("--add-exports java.base/sun.nio.ch=ALL-UNNAMED");
        assertThat(file()).doesNotExist();
    }

    /** Checks every tick of the file against the same seeded match. */
    private long lastWholeTick() throws IOException {
        try (Recording recording = Recording.open(file());
                Match again = new Match()) {
            while (again.world.tick() < recording.lastTick()) {
                again.tick();
            }
            assertThat(recording.ending()).isEqualTo(Ending.CUT_SHORT);
            assertThat(Views.of(recording.play()).states).isEqualTo(again.live.states);
            return recording.lastTick();
        }
    }

    private void start(List<String> wrapper, Predicate<String> flags) throws IOException {
        List<String> command = new ArrayList<>(wrapper);
        command.add(Path.of(System.getProperty("java.home"), "bin", "java").toString());
        ManagementFactory.getRuntimeMXBean().getInputArguments().stream()
                .filter(flags.and(flag -> flag.startsWith("--add-")))
                .forEach(command::add);
        command.addAll(List.of("-cp", System.getProperty("java.class.path"), Server.class.getName()));
        command.add(file().toString());
        child = new ProcessBuilder(command)
                .redirectError(ProcessBuilder.Redirect.DISCARD)
                .start();
    }

    private String output() throws IOException {
        return new String(child.getInputStream().readAllBytes(), StandardCharsets.UTF_8);
    }

    private Path file() {
        return directory.resolve("match.srec");
    }

    /** Records and prints the written tick until the recorder fails, or for long enough to be killed. */
    static final class Server {
        private Server() {}

        public static void main(String[] args) throws Exception {
            try (Match match = new Match()) {
                Recorder recorder = Recorder.start(match.world, Path.of(args[0]));
                while (match.world.tick() < 200_000 && recorder.awaitTick(match.tick(), Match.PATIENCE)) {
                    System.out.println(recorder.writtenTick());
                }
                System.out.println(recorder.state() + " " + recorder.failure());
            } catch (IllegalStateException e) {
                System.out.println(e.getMessage());
            }
        }
    }
}
