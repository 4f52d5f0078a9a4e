package io.shadowring.bench.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.shadowring.bench.BadInputException;
import java.io.PrintWriter;
import java.util.Objects;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.ScopeType;

/** The {@code shadowring} command. A new subcommand is a class of its own, listed here. */
@Command(
        name = "shadowring",
        description = "Runs workloads and recorded games through the Shadowring replication engine.",
        subcommands = {
            RunCommand.class,
            ReplayCommand.class,
            InspectCommand.class,
            TrialCommand.class,
            JmhCommand.class,
            CompareCommand.class,
            SimulateCommand.class
        },
        exitCodeListHeading = "Exit status:%n",
        exitCodeList = {"0:every client was exact", "1:a client was not exact, or the run failed", "2:bad input"})
public final class Main {
    static final int EXACT = 0;
    static final int FAILED = 1;
    static final int BAD_INPUT = 2;

    @Option(
            names = {"-h", "--help"},
            usageHelp = true,
            scope = ScopeType.INHERIT,
            description = "Show this help.")
    boolean help;

    private Main() {}

    public static void main(String[] args) {
        System.exit(execute(new PrintWriter(System.out, true, UTF_8), new PrintWriter(System.err, true, UTF_8), args));
    }

    /** Runs the command and returns its exit status. */
    public static int execute(PrintWriter out, PrintWriter err, String... args) {
        CommandLine command = new CommandLine(new Main())
                .setOut(out)
                .setErr(err)
                .setExpandAtFiles(false)
                .setCaseInsensitiveEnumValuesAllowed(true)
                .setParameterExceptionHandler((cause, ignored) -> refuse(err, cause.getMessage() + " (see --help)"))
                .setExecutionExceptionHandler((cause, failed, parsed) -> {
                    if (cause instanceof BadInputException) {
                        return refuse(err, Objects.requireNonNull(cause.getMessage()));
                    }
                    throw cause;
                });
        try {
            return command.execute(args);
        } catch (OutOfMemoryError e) {
            return refuse(
                    err, "out of memory (" + e.getMessage() + "); run something smaller, or set JAVA_OPTS=-Xmx...");
        } finally {
            out.flush();
            err.flush();
        }
    }

    /** Makes text from a file safe to print as one line of a terminal. */
    static String oneLine(String text) {
        return text.replaceAll("[\\p{Cc}\\u2028\\u2029]+", " ");
    }

    private static int refuse(PrintWriter err, String cause) {
        err.println("shadowring: " + oneLine(cause));
        return BAD_INPUT;
    }
}
