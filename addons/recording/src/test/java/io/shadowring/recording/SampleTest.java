package io.shadowring.recording;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

/**
 * A recording that every later release must open, beside what a live client saw as it was made. Once a format is
 * released its sample is never rewritten; a new format gets a new sample.
 */
class SampleTest {
    private static final Path SAMPLE = Path.of("src/test/resources/format-1.srec");
    private static final Path EXPECTED = Path.of("src/test/resources/format-1.txt");

    @BeforeAll
    static void rewriteOnRequest() throws Exception {
        if (Boolean.getBoolean("shadowring.rewriteSample")) {
            Files.deleteIfExists(SAMPLE);
            Files.write(EXPECTED, lines(Match.record(SAMPLE, 40, 15)));
        }
    }

    @Test
    void theFirstFormatStillPlaysAndSeeks() throws IOException {
        List<String> expected = Files.readAllLines(EXPECTED);
        try (Recording recording = Recording.open(SAMPLE)) {
            assertThat(recording.ending()).isEqualTo(Ending.FINISHED);
            assertThat(recording.keyframeTicks()).containsExactly(1, 16, 31);
            assertThat(lines(Views.of(recording.play()))).isEqualTo(expected);
            assertThat(lines(Views.of(recording.seek(20)))).isEqualTo(expected.subList(20, 40));
        }
    }

    private static List<String> lines(Views views) {
        return views.states.keySet().stream()
                .map(tick -> tick + " " + views.states.get(tick) + " " + views.callbacks.get(tick))
                .toList();
    }
}
