package io.shadowring.vectors;

import static org.assertj.core.api.Assertions.assertThat;

import io.shadowring.layout.IntProperty;
import io.shadowring.layout.RepLayout;
import io.shadowring.layout.Schema;
import io.shadowring.layout.Types;
import io.shadowring.robustness.rig.Injection;
import io.shadowring.server.Connection;
import io.shadowring.server.World;
import io.shadowring.testing.Faults;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.agrona.concurrent.UnsafeBuffer;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** For a new version of the format, run it once with {@code -Dshadowring.writeVectors=true}. */
class WireFormatTest {
    private static final Path VECTORS = Path.of("src/test/resources/io/shadowring/vectors");

    @BeforeAll
    static void writeVectorsIfAsked() throws IOException {
        if (Boolean.getBoolean("shadowring.writeVectors")) {
            Files.write(VECTORS.resolve("example.txt"), example());
            Files.write(VECTORS.resolve("match.txt"), Transcript.ofMatch(6, 100, new Faults(0.15, 0.05, 2, 3), 36));
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"example.txt", "match.txt"})
    void theReferenceClientAgreesWithTheVectors(String file) throws IOException {
        assertReferenceAgrees(vectors(file));
    }

    @ParameterizedTest
    @ValueSource(strings = {"example.txt", "match.txt"})
    void theEngineAgreesWithTheVectors(String file) throws IOException {
        List<String> vectors = vectors(file);
        Schema schema = Schema.fromBytes(Transcript.bytesOf(vectors.get(0)));
        try (EngineClient client = new EngineClient(schema)) {
            // When a replica answers is its own affair; the tests of fresh matches check what it says.
            assertSame(Transcript.of(schema, client).replay(vectors, reply -> true), vectors);
        }
    }

    @Test
    void theVectorsHaveEveryFormOfRecordAndEveryReceipt() throws IOException {
        List<String> vectors = vectors("match.txt");

        assertThat(assertReferenceAgrees(vectors).seen)
                .contains("new full", "new update", "new repair", "new left", "new destroyed")
                .contains("late full", "late update", "late repair")
                .contains("absolute", "differences", "predicted", "fragments")
                .contains("reliable event", "unreliable event", "cancelled event", "barrier", "event to server");
        assertThat(String.join("\n", vectors)).contains(" ACCEPTED", " DUPLICATE", " STALE", " MALFORMED");
    }

    @Test
    void theManualsExampleIsAVectorAndHasTheSchemaThatItDescribes() throws IOException {
        List<String> example = vectors("example.txt");
        String manual = Files.readString(Path.of("../docs/wire-format.md")).replace(" ", "");

        assertThat(example.get(0)).isEqualTo(example().get(0));
        assertThat(example.stream().filter(line -> line.matches("(packet|reply) .*")))
                .isNotEmpty()
                .allSatisfy(line -> assertThat(manual).contains(Row.hex(Transcript.bytesOf(line))));
    }

    @ParameterizedTest
    @CsvSource({"0, 1, 0", "0.1, 3, 2", "0.3, 2, 6", "0.05, 20, 1", "0.1, 4, 25", "0.1, 1, 80"})
    void theReferenceClientAgreesWithTheEngineOnAFreshMatch(double loss, int roundTrip, int jitter) {
        assertReferenceAgrees(Transcript.ofMatch(10, 300, new Faults(loss, 0.05, roundTrip, jitter), jitter));
    }

    private static ReferenceClient assertReferenceAgrees(List<String> expected) {
        byte[] schema = Transcript.bytesOf(expected.get(0));
        ReferenceClient client = new ReferenceClient(schema);
        Transcript transcript = new Transcript(schema, client.grammar.fingerprint(), client);
        assertSame(transcript.replay(expected, client::agreesWith), expected);
        return client;
    }

    private static void assertSame(List<String> actual, List<String> expected) {
        for (int i = 0; i < Math.min(actual.size(), expected.size()); i++) {
            assertThat(actual.get(i)).as("line %d", i + 1).isEqualTo(expected.get(i));
        }
        assertThat(actual.size()).isEqualTo(expected.size());
    }

    private static List<String> vectors(String file) throws IOException {
        return Files.readAllLines(VECTORS.resolve(file));
    }

    private static List<String> example() {
        RepLayout.Builder builder = RepLayout.builder("player");
        IntProperty health = builder.add("health", Types.ranged(0, 100).withDefault(100));
        Schema schema = Schema.of(builder.build());
        try (World world = new World(schema);
                EngineClient client = new EngineClient(schema)) {
            Transcript transcript = Transcript.of(schema, client);
            Connection connection = world.connect(schema);
            long actor = world.spawn(schema.layouts().get(0));
            for (int value : new int[] {80, 75}) {
                health.set(world, actor, value);
                world.commit();
                List<byte[]> packets = new ArrayList<>();
                connection.send(Injection.into(packets));
                packets.forEach(transcript::packet);
                transcript
                        .replies(client)
                        .forEach(reply -> connection.receive(new UnsafeBuffer(reply), 0, reply.length));
            }
            return transcript.lines;
        }
    }
}
