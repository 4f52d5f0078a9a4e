package io.shadowring.bench.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ReplayCommandTest {
    private static final Path TRACES = Path.of("../../shared/traces");
    private static final String BAD_NETWORK = "--clients 8 --loss 0.2 --duplicate 0.05 --rtt 4 --jitter 3";
    private static final String WALK = "tick,id,x,name\n0,a,0.5,Al\n1,a,1.5,Al\n2,a,2.5,Al\n3,a,3.5,Al\n";

    @TempDir
    Path directory;

    @ParameterizedTest
    @CsvSource({
        "ddnet_63_players.csv.gz, --seed 1",
        "rocketleague_3v3.csv.gz, --step qx=0.0001 --step qy=0.0001 --step qz=0.0001 --step qw=0.0001 --step *=0.01",
        "juelich_corridor.csv.gz, --step x=0.1 --step y=0.1",
        "lastrow_football.csv.gz, --step x=0.01 --step y=0.01 --tick-column frame --id-column player"
    })
    void shouldReplayARealGameExactlyOverABadNetwork(String file, String options) {
        assumeTrue(Files.exists(TRACES.resolve(file)), "the trace is absent");

        Result result = Result.of("replay", TRACES.resolve(file), options, BAD_NETWORK, "--json")
                .exact();

        assertThat(result.number("mismatches")).isZero();
        assertThat(result.number("bytes_per_client_tick")).isPositive();
    }

    @Test
    void shouldDumpEveryKindOfCellAndDespawnWhoeverIsAbsent() throws IOException {
        String trace = """
                tick,id,n,x,on,label
                -1,b,9223372036854775807,-0.0,true,"a,""b"
                -1,a,,NaN,,007
                0,a,-9223372036854775808,,false,
                2,b,0,0.1,true,é
                """;

        assertThat(dump(trace, "--seed 1"))
                .containsExactly(
                        "tick,id,as_of,n,x,on,label",
                        "-1,a,-1,,NaN,,'007",
                        "-1,b,-1,9223372036854775807,-0.0,true,\"a,\"\"b\"",
                        "0,a,0,-9223372036854775808,,false,",
                        "2,b,2,0,0.1,true,é");
    }

    @Test
    void shouldDumpTextThatASpreadsheetKeepsAsTextAndNumbersAsNumbers() throws IOException {
        String trace = """
                tick,id,n,=name
                0,-7,-1,=1+1
                1,@id,-2,a;=2
                2,007,3,'quoted
                """;

        assertThat(dump(trace, "--seed 1"))
                .containsExactly(
                        "tick,id,as_of,n,'=name", "0,-7,0,-1,'=1+1", "1,'@id,1,-2,\"a;=2\"", "2,'007,2,3,''quoted");
    }

    @Test
    void shouldRoundToTheStepAndKeepWhatHasNoSteps() throws IOException {
        assertThat(dump("tick,id,x,y\n0,a,0.26,1.26\n1,a,nan,-inf\n", "--step x=0.1 --step *=0.5"))
                .containsExactly("tick,id,as_of,x,y", "0,a,0,0.3,1.5", "1,a,1,NaN,-Infinity");
    }

    @Test
    void shouldDumpWhatTheClientHoldsWhileItLagsAndSettles() throws IOException {
        assertThat(dump(WALK, "--rtt 5"))
                .startsWith("tick,id,as_of,x,name", "2,a,0,0.5,Al", "3,a,1,1.5,Al", "4,a,2,2.5,Al", "5,a,3,3.5,Al");
    }

    @Test
    void shouldShiftEachCopyInTime() throws IOException {
        assertThat(dump(WALK, "--tile 2")).contains("0,a,0,0.5,Al", "0,a#1,0,2.5,Al", "2,a#1,2,0.5,Al");
    }

    @Test
    void shouldReplayATraceWithNoProperties() throws IOException {
        assertThat(dump("tick,id\n0,a\n1,b\n", "--seed 1")).containsExactly("tick,id,as_of", "0,a,0", "1,b,1");
    }

    @Test
    void shouldExitWithOneWhenNothingGetsThrough() throws IOException {
        Result result = Result.of("replay", trace(WALK), "--loss 1 --json");

        assertThat(result.status()).isOne();
        assertThat(result.number("mismatches")).isPositive();
    }

    @ParameterizedTest
    @CsvSource({
        "--loss 1.5, --loss",
        "--loss NaN, --loss",
        "--rtt 0, --rtt",
        "--tile 0, --tile",
        "--step x=0, positive",
        "--step x, COLUMN=STEP",
        "--step y=1, not a property",
        "--step name=1, only numbers",
        "--step x=1e-300, too fine",
        "--tick-column frame, frame"
    })
    void shouldRefuseBadOptionsOnOneLine(String options, String cause) throws IOException {
        Result.of("replay", trace(WALK), options).refusedFor(cause);
    }

    @Test
    void shouldNeverOverwriteTheTrace() throws IOException {
        Path trace = trace(WALK);

        Result.of("replay", trace, "--dump", directory.resolve("./trace.csv")).refusedFor("overwrite");

        assertThat(trace).hasContent(WALK);
    }

    private Path trace(String text) throws IOException {
        return Files.writeString(directory.resolve("trace.csv"), text);
    }

    private List<String> dump(String text, String options) throws IOException {
        Path dump = directory.resolve("dump.csv");
        Result.of("replay", trace(text), options, "--dump", dump).exact();
        return Files.readAllLines(dump);
    }
}
