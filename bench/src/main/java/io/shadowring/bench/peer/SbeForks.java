package io.shadowring.bench.peer;

import com.google.gson.Gson;
import io.shadowring.bench.measure.Length;
import io.shadowring.bench.measure.Score;
import io.shadowring.bench.workload.Scenario;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.stream.Stream;

/** Measures SBE at its best, in several new JVMs. In about one in four, its loop takes nearly twice as long from start to end. */
public final class SbeForks {
    private static final Gson GSON = new Gson();

    private SbeForks() {}

    /** The score of the fastest fork, unless one was not exact. */
    public static Score best(Scenario scenario, Length length, int forks) {
        return Stream.generate(() -> fork(scenario, length))
                .limit(forks)
                .min(Comparator.comparingLong(Score::mismatches).reversed().thenComparingDouble(Score::tickMicros))
                .orElseThrow();
    }

    /** One fork. It takes a scenario and a length, and prints a score, all as JSON. */
    public static void main(String[] args) {
        Score score = Peers.measure(
                SbePeer::new, GSON.fromJson(args[0], Scenario.class), GSON.fromJson(args[1], Length.class));
        System.out.println(GSON.toJson(score));
    }

    private static Score fork(Scenario scenario, Length length) {
        try {
            String output = Subprocess.run(
                    Path.of("").toAbsolutePath(),
                    Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                    "--add-opens=java.base/jdk.internal.misc=ALL-UNNAMED",
                    "-cp",
                    System.getProperty("java.class.path"),
                    SbeForks.class.getName(),
                    GSON.toJson(scenario),
                    GSON.toJson(length));
            return GSON.fromJson(output, Score.class);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
