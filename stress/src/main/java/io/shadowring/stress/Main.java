package io.shadowring.stress;

import io.shadowring.offheap.Pool;
import io.shadowring.robustness.rig.Game;
import io.shadowring.robustness.rig.Race;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.ScopeType;

/** The runs that need no other tool. A broken rule ends the process with an error. */
@Command(name = "stress/run", mixinStandardHelpOptions = true, showDefaultValues = true, scope = ScopeType.INHERIT)
public final class Main {
    private Main() {}

    public static void main(String[] arguments) {
        System.exit(new CommandLine(new Main()).execute(arguments));
    }

    @Command(description = "Checks whole actors while other threads send, acknowledge, connect and disconnect.")
    void race(
            @Option(names = "--actors", defaultValue = "32") int actors,
            @Option(names = "--ticks", defaultValue = "200000") int ticks,
            @Option(names = "--senders", defaultValue = "3") int senders,
            @Option(names = "--seed", defaultValue = "1") long seed) {
        Game.require(senders > 0, "a race needs a sender");
        System.out.println(Race.run(actors, ticks, senders, seed));
        Game.require(Pool.processBytes() == 0, "off-heap memory was not returned");
    }

    @Command(description = "Churns one world, then opens and closes many, and fails unless memory is flat.")
    void soak(
            @Option(names = "--ticks", defaultValue = "10000000") long ticks,
            @Option(names = "--worlds", defaultValue = "1000") long worlds,
            @Option(names = "--seed", defaultValue = "1") long seed) {
        Soak.churn(ticks, seed);
        Soak.openAndClose(worlds, seed);
    }

    @Command(hidden = true, description = "Writes a fuzzing target's first inputs.")
    void seeds(@Parameters(paramLabel = "TARGET") String target, @Parameters(paramLabel = "DIRECTORY") Path directory)
            throws IOException {
        List<byte[]> seeds = Fuzzer.named(target).seeds();
        Files.createDirectories(directory);
        for (int i = 0; i < seeds.size(); i++) {
            Files.write(directory.resolve("seed-" + i), seeds.get(i));
        }
    }
}
