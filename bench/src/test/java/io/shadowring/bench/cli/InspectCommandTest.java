package io.shadowring.bench.cli;

import static org.assertj.core.api.Assertions.assertThat;

import io.shadowring.layout.FloatProperty;
import io.shadowring.layout.IntProperty;
import io.shadowring.layout.RepLayout;
import io.shadowring.layout.Schema;
import io.shadowring.layout.StringProperty;
import io.shadowring.layout.Types;
import io.shadowring.recording.Recorder;
import io.shadowring.server.World;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Arrays;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class InspectCommandTest {
    private static final Path SAMPLE = Path.of("../addons/recording/src/test/resources/format-1.srec");

    private final RepLayout.Builder unitFields = RepLayout.builder("Unit");
    private final FloatProperty x = unitFields.add("x", Types.quantisedFloat(-10, 10_000, 0.5));
    private final StringProperty name = unitFields.add("name", Types.string(40));
    private final RepLayout unit = unitFields.build();
    private final RepLayout.Builder flagFields = RepLayout.builder("=Flag");
    private final IntProperty flagId = flagFields.add("ID", Types.int8());
    private final RepLayout flag = flagFields.build();

    private Path file;
    private Path csv;

    @BeforeEach
    void name(@TempDir Path directory) {
        file = directory.resolve("match.srec");
        csv = directory.resolve("trace.csv");
    }

    @Test
    void itDescribesARecordingWithoutItsGame() {
        assertThat(Result.of("inspect", SAMPLE).exact().out())
                .contains(
                        "finished",
                        "1 to 40, 1.3 s",
                        "Player",
                        "position.x (QUANTISED",
                        "Step (TO_CLIENT UNRELIABLE): 40");
        assertThat(Result.of("inspect --json", SAMPLE).exact().number("keyframes"))
                .isEqualTo(3);
    }

    @Test
    void replayReadsWhatItExports() {
        Result.of("inspect", SAMPLE, "--csv", csv).exact();

        assertThat(Result.of("replay --json --loss 0.2", csv).exact().number("mismatches"))
                .isZero();
    }

    @Test
    void eachLayoutHasItsOwnColumnsAndUsersTextStaysText() throws Exception {
        record("Ann", "=1+1", "007", "true", "Mar 1", "a;=b,\"c\"", " @x", "'tis");
        Result.of("inspect", file, "--csv", csv).exact();

        assertThat(Files.readAllLines(csv))
                .startsWith("tick,id,Unit.x,Unit.name,'=Flag.ID", "1,s0g1,-1.5,Ann,", "1,s1g1,,,-7")
                .contains(
                        "2,s0g1,-1.0,'=1+1,",
                        "3,s0g1,-0.5,'007,",
                        "4,s0g1,0.0,'true,",
                        "5,s0g1,0.5,'Mar 1,",
                        "6,s0g1,1.0,\"a;=b,\"\"c\"\"\",",
                        "7,s0g1,1.5,' @x,",
                        "8,s0g1,2.0,''tis,");
        Result.of("replay", csv).exact();
    }

    @Test
    void oneLayoutHasPlainNamesThatNeverClashWithTheKeys() throws Exception {
        record("Ann");
        Result.of("inspect --layout =Flag", file, "--csv", csv).exact();

        assertThat(Files.readAllLines(csv)).containsExactly("tick,id,ID_3", "1,s1g1,-7");
    }

    @Test
    void ticksThatTheRecorderSkippedStillHaveRows() throws Exception {
        try (World world = new World(Schema.of(unit));
                Recorder recorder = Recorder.start(world, file)) {
            world.spawn(unit);
            assertThat(recorder.awaitTick(world.commit(), Duration.ofMinutes(1)))
                    .isTrue();
            while (recorder.skippedTicks() == 0) {
                world.commit();
                recorder.awaitTick(world.commit(), Duration.ofMinutes(1));
            }
        }
        Result result = Result.of("inspect --json", file, "--csv", csv).exact();

        assertThat(result.number("skipped_ticks")).isPositive();
        assertThat(Files.readAllLines(csv)).hasSize(1 + (int) result.number("last_tick"));
    }

    @Test
    void aFileThatIsCutShortSaysSoAndExportsItsWholeTicks() throws Exception {
        record("a", "b", "c");
        byte[] bytes = Files.readAllBytes(file);
        Files.write(file, Arrays.copyOf(bytes, bytes.length - 12));

        assertThat(Result.of("inspect", file, "--csv", csv).exact().out()).contains("cut short: it plays up to tick 2");
        assertThat(Files.readAllLines(csv)).last().asString().startsWith("2,");
    }

    @Test
    void badInputIsRefusedAndNothingIsOverwritten() throws IOException {
        Files.writeString(csv, "tick,id\n1,precious\n");

        Result.of("inspect", file).refusedFor("no such file");
        Result.of("inspect", csv).refusedFor("not a Shadowring recording");
        Result.of("inspect", csv.getParent()).refusedFor("not a regular file");
        Result.of("inspect", SAMPLE, "--csv", csv).refusedFor("--force");
        Result.of("inspect --force", csv, "--csv", csv).refusedFor("would overwrite");
        Result.of("inspect --force --layout Orc", SAMPLE, "--csv", csv).refusedFor("Player");
        assertThat(csv).content().contains("precious");
        Result.of("inspect --force", SAMPLE, "--csv", csv).exact();
        assertThat(csv).content().startsWith("tick,id,position.x,");
    }

    /** One tick for each name. */
    private void record(String... names) throws Exception {
        try (World world = new World(Schema.of(unit, flag));
                Recorder recorder = Recorder.start(world, file)) {
            long actor = world.spawn(unit);
            flagId.set(world, world.spawn(flag), -7);
            for (int i = 0; i < names.length; i++) {
                x.set(world, actor, -1.5f + 0.5f * i);
                name.set(world, actor, names[i]);
                assertThat(recorder.awaitTick(world.commit(), Duration.ofMinutes(1)))
                        .isTrue();
            }
        }
    }
}
