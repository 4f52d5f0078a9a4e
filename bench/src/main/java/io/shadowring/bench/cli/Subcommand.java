package io.shadowring.bench.cli;

import java.util.Objects;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Spec;

/** A subcommand, whose {@link #call()} returns the exit status. It prints through {@link #command()}'s writers. */
abstract class Subcommand implements Callable<Integer> {
    @Spec
    @Nullable
    CommandSpec spec;

    final CommandLine command() {
        return Objects.requireNonNull(spec).commandLine();
    }

    /** Tells the user something without disturbing the output that a script reads. */
    final void note(String text) {
        command().getErr().println(Main.oneLine(text));
    }
}
