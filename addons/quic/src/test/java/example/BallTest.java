package example;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

class BallTest {
    private final List<Process> started = new ArrayList<>();

    @AfterEach
    void stop() {
        started.forEach(Process::destroyForcibly);
    }

    @Test
    void aClientInAnotherProcessFollowsTheServerGivenItsPortPinAndToken() throws IOException {
        Process server = start();
        Process client = start(server.inputReader().readLine().split(" ", -1));

        assertThat(client.inputReader().lines().distinct().limit(3)).hasSize(3).allMatch(line -> line.startsWith("x="));
        assertThat(server.inputReader().readLine()).isEqualTo("guest joined");
    }

    @Test
    void theManualShowsThisProgram() throws IOException {
        String source = Files.readString(Path.of("src/test/java/example/Ball.java"));

        assertThat(Path.of("../../docs/transport.md")).content().contains(source.substring(source.indexOf("import ")));
    }

    private Process start(String... arguments) throws IOException {
        List<String> command = new ArrayList<>(List.of(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "--add-opens=java.base/jdk.internal.misc=ALL-UNNAMED",
                "--enable-native-access=ALL-UNNAMED",
                "-cp",
                System.getProperty("java.class.path"),
                Ball.class.getName()));
        command.addAll(List.of(arguments));
        Process process = new ProcessBuilder(command)
                .redirectError(ProcessBuilder.Redirect.INHERIT)
                .start();
        started.add(process);
        CompletableFuture.delayedExecutor(60, TimeUnit.SECONDS).execute(process::destroyForcibly);
        return process;
    }
}
