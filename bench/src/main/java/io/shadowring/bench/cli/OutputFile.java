package io.shadowring.bench.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.shadowring.bench.BadInputException;
import java.io.BufferedWriter;
import java.io.IOException;
import java.io.OutputStream;
import java.io.OutputStreamWriter;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.zip.GZIPOutputStream;
import org.jspecify.annotations.Nullable;

/** Files that a subcommand writes. */
final class OutputFile {
    private OutputFile() {}

    /** Refuses before a run what would fail after it, or would destroy one of the run's {@code others} files. */
    static void check(@Nullable Path file, @Nullable Path... others) {
        if (file == null) {
            return;
        }
        Path directory = file.toAbsolutePath().getParent();
        BadInputException.require(!Files.isDirectory(file), "cannot write " + file + ": it is a directory");
        BadInputException.require(
                directory != null && Files.isDirectory(directory), "cannot write " + file + ": no such directory");
        for (Path other : others) {
            BadInputException.require(
                    other == null || !isSame(file, other), "writing " + file + " would overwrite " + other);
        }
    }

    /** UTF-8, and gzipped if the name ends in {@code .gz}. */
    static Writer open(Path file) throws IOException {
        OutputStream bytes = Files.newOutputStream(file);
        boolean gzipped = file.toString().endsWith(".gz");
        return new BufferedWriter(new OutputStreamWriter(gzipped ? new GZIPOutputStream(bytes) : bytes, UTF_8));
    }

    static void write(Path file, String text) {
        try (Writer out = open(file)) {
            out.write(text);
        } catch (IOException e) {
            throw new BadInputException("write", file, e);
        }
    }

    private static boolean isSame(Path one, Path other) {
        try {
            return Files.isSameFile(one, other);
        } catch (IOException eitherIsMissing) {
            return one.toAbsolutePath()
                    .normalize()
                    .equals(other.toAbsolutePath().normalize());
        }
    }
}
