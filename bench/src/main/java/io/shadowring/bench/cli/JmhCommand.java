package io.shadowring.bench.cli;

import io.shadowring.bench.BadInputException;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Stack;
import org.openjdk.jmh.runner.NoBenchmarksException;
import org.openjdk.jmh.runner.ProfilersFailedException;
import org.openjdk.jmh.runner.Runner;
import org.openjdk.jmh.runner.RunnerException;
import org.openjdk.jmh.runner.options.CommandLineOptionException;
import org.openjdk.jmh.runner.options.CommandLineOptions;
import org.openjdk.jmh.runner.options.OptionsBuilder;
import picocli.CommandLine.Command;
import picocli.CommandLine.IParameterPreprocessor;
import picocli.CommandLine.Model.ArgSpec;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Parameters;

@Command(
        name = "jmh",
        preprocessor = JmhCommand.PassThrough.class,
        description = "Runs the JMH suites, passing all arguments to JMH. Try: jmh -l, or jmh Tick -prof gc")
final class JmhCommand extends Subcommand {
    @Parameters(paramLabel = "ARGS", description = "JMH's own arguments; -h lists them.")
    List<String> arguments = new ArrayList<>();

    @Override
    public Integer call() throws IOException {
        String[] args = arguments.toArray(String[]::new);
        try {
            CommandLineOptions options = new CommandLineOptions(args);
            if (options.shouldHelp()
                    || options.shouldList()
                    || options.shouldListWithParams()
                    || options.shouldListProfilers()
                    || options.shouldListResultFormats()) {
                org.openjdk.jmh.Main.main(args);
            } else {
                // By default JMH exits with 0 when a suite fails its check of the clients.
                boolean failOnError = options.shouldFailOnError().orElse(true);
                new Runner(new OptionsBuilder()
                                .parent(options)
                                .shouldFailOnError(failOnError)
                                .build())
                        .run();
            }
            return Main.EXACT;
        } catch (CommandLineOptionException | ProfilersFailedException e) {
            throw new BadInputException("jmh: " + e.getMessage());
        } catch (NoBenchmarksException e) {
            throw new BadInputException("no benchmark matches; jmh -l lists them");
        } catch (RunnerException e) {
            note("failed: " + e.getMessage());
            return Main.FAILED;
        }
    }

    /** Ends option parsing at once, unless help is asked for, so that JMH's options arrive untouched. */
    static final class PassThrough implements IParameterPreprocessor {
        @Override
        @SuppressWarnings("JdkObsolete")
        public boolean preprocess(Stack<String> args, CommandSpec command, ArgSpec spec, Map<String, Object> info) {
            if (!args.contains("--help")) {
                args.push("--");
            }
            return false;
        }
    }
}
