package io.shadowring.bench.peer;

import com.google.gson.Gson;
import io.shadowring.bench.BadInputException;
import io.shadowring.bench.measure.Length;
import io.shadowring.bench.measure.Score;
import io.shadowring.bench.workload.Field;
import io.shadowring.bench.workload.Scenario;
import io.shadowring.bench.workload.Script;
import java.io.BufferedOutputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/** Measures {@code @colyseus/schema} in a Node process, which gets the script's writes in a file. */
public final class Colyseus {
    private final Path directory;

    /** Installs the locked package into {@code directory}, which holds {@code peer.mjs}, if it is missing or stale. */
    public Colyseus(Path directory) {
        this.directory = directory;
        long installed =
                directory.resolve("node_modules/.package-lock.json").toFile().lastModified();
        if (installed < directory.resolve("package-lock.json").toFile().lastModified()) {
            execute("npm", "ci", "--omit=peer", "--ignore-scripts", "--no-audit", "--no-fund", "--loglevel=error");
        }
    }

    public String nodeVersion() {
        return execute("node", "--version").strip();
    }

    public Score measure(Scenario scenario, Length length) {
        try {
            Path file = Files.createTempFile("shadowring", ".script");
            try {
                try (DataOutputStream out =
                        new DataOutputStream(new BufferedOutputStream(Files.newOutputStream(file)))) {
                    write(new Script(scenario), length, out);
                }
                return new Gson().fromJson(execute("node", "peer.mjs", file.toString()), Score.class);
            } finally {
                Files.delete(file);
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** Big-endian words: the sizes, the first state, the views if any, each tick's writes, and the last state. */
    private static void write(Script script, Length length, DataOutputStream out) throws IOException {
        Scenario scenario = script.scenario();
        for (int size : List.of(
                scenario.actors(),
                scenario.clients(),
                length.warmUp(),
                length.ticks(),
                script.moves(),
                script.hurts())) {
            out.writeInt(size);
        }
        out.writeInt(script.hasViews() ? 1 : 0);
        writeState(script, out);
        for (int client = 0; script.hasViews() && client < scenario.clients(); client++) {
            for (int actor = 0; actor < scenario.actors(); actor++) {
                out.writeInt(script.sees(client, actor) ? 1 : 0);
            }
        }
        for (int tick = 0; tick < length.total(); tick++) {
            script.advance();
            for (int i = 0; i < script.moves(); i++) {
                out.writeInt(script.moved(i));
                out.writeFloat(script.x(i));
                out.writeFloat(script.y(i));
                out.writeFloat(script.z(i));
                out.writeFloat(script.yaw(i));
            }
            for (int i = 0; i < script.hurts(); i++) {
                out.writeInt(script.hurt(i));
                out.writeInt(script.health(i));
            }
        }
        writeState(script, out);
    }

    private static void writeState(Script script, DataOutputStream out) throws IOException {
        for (int actor = 0; actor < script.scenario().actors(); actor++) {
            for (Field field : Field.ALL) {
                out.writeInt(script.state().bits(actor, field));
            }
        }
    }

    private String execute(String... command) {
        try {
            return Subprocess.run(directory, command);
        } catch (IOException e) {
            throw new BadInputException("the Colyseus peer needs Node.js and npm on the PATH: " + e.getMessage());
        }
    }
}
