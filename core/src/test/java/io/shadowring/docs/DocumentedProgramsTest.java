package io.shadowring.docs;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The complete programs in the documentation compile, run with the documented flag, and print what they say. */
class DocumentedProgramsTest {
    private static final Pattern PROGRAM = Pattern.compile("```java\\R(import .*?)```", Pattern.DOTALL);
    private static final Pattern PRINTS = Pattern.compile("// prints: (.*)");

    @ParameterizedTest
    @ValueSource(strings = {"README.md", "docs/card-game.md"})
    @Timeout(120)
    void theProgramPrintsWhatItsCommentsSay(String page, @TempDir Path directory)
            throws IOException, InterruptedException {
        String program = PROGRAM.matcher(Files.readString(Path.of("..", page)))
                .results()
                .findFirst()
                .orElseThrow()
                .group(1);
        List<String> expected = PRINTS.matcher(program)
                .results()
                .map((MatchResult line) -> line.group(1))
                .toList();
        Path source = Files.writeString(directory.resolve("Program.java"), program);
        Path errors = directory.resolve("errors.txt");

        Process java = new ProcessBuilder(
                        Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                        "-ea",
                        "--add-opens",
                        "java.base/jdk.internal.misc=ALL-UNNAMED",
                        "-cp",
                        System.getProperty("java.class.path"),
                        source.toString())
                .redirectError(errors.toFile())
                .start();
        String output = new String(java.getInputStream().readAllBytes(), StandardCharsets.UTF_8);

        assertThat(java.waitFor()).as(Files.readString(errors)).isZero();
        assertThat(output.lines()).isNotEmpty().containsExactlyElementsOf(expected);
    }
}
