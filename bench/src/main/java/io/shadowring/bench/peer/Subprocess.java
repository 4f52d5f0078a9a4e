package io.shadowring.bench.peer;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.shadowring.bench.BadInputException;
import java.io.IOException;
import java.nio.file.Path;

/** Runs a program to its end. */
final class Subprocess {
    private Subprocess() {}

    /** Returns its standard output, if it succeeds. */
    static String run(Path directory, String... command) throws IOException {
        Process process = new ProcessBuilder(command)
                .directory(directory.toFile())
                .redirectError(ProcessBuilder.Redirect.INHERIT)
                .start();
        String output = new String(process.getInputStream().readAllBytes(), UTF_8);
        int status = process.onExit().join().exitValue();
        BadInputException.require(status == 0, command[0] + " exited with status " + status + " in " + directory);
        return output;
    }
}
