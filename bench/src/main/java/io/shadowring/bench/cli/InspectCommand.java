package io.shadowring.bench.cli;

import static io.shadowring.bench.BadInputException.require;

import io.shadowring.bench.BadInputException;
import io.shadowring.bench.inspect.Description;
import io.shadowring.bench.inspect.TraceExport;
import io.shadowring.recording.Ending;
import io.shadowring.recording.Recording;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.UncheckedIOException;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(name = "inspect", sortOptions = false, description = "Describes a recording, or exports it as a trace.")
final class InspectCommand extends Subcommand {
    @Parameters(paramLabel = "FILE", description = "A file that a recorder wrote.")
    Path file = Path.of("");

    @Option(
            names = "--csv",
            paramLabel = "OUT",
            description = "Also write a trace that replay reads; gzipped if OUT ends in .gz.")
    @Nullable
    Path csv;

    @Option(names = "--layout", paramLabel = "NAME", description = "Export only the actors of this layout.")
    @Nullable
    String layout;

    @Option(names = "--force", description = "Replace OUT if it exists.")
    boolean force;

    @Option(names = "--json", description = "Print one JSON object instead of the summary.")
    boolean json;

    @Override
    public Integer call() {
        require(csv != null || layout == null, "--layout needs --csv");
        OutputFile.check(csv, file);
        require(
                csv == null || force || !Files.exists(csv, LinkOption.NOFOLLOW_LINKS),
                csv + " exists; give --force to replace it");
        try (Recording recording = Recording.open(file)) {
            // Playing it first means that a recording which cannot be played leaves no half of a trace.
            Description description =
                    new Description(recording, new Progress(command().getErr(), "reading"));
            if (csv != null) {
                export(new TraceExport(recording, layout), csv);
            }
            show(description, recording.ending());
        } catch (IOException e) {
            throw new BadInputException("read", file, e);
        }
        return Main.EXACT;
    }

    private void export(TraceExport export, Path to) {
        long rows;
        try (Writer out = OutputFile.open(to)) {
            rows = export.write(out, new Progress(command().getErr(), "exporting"));
        } catch (IOException e) {
            throw new BadInputException("write", to, e);
        } catch (UncheckedIOException e) {
            throw new BadInputException("write", to, Objects.requireNonNull(e.getCause()));
        }
        note("wrote " + rows + " rows to " + to);
    }

    private void show(Description description, Ending ending) {
        PrintWriter out = command().getOut();
        if (!json) {
            out.println(Main.oneLine(file.toString()));
            description.lines().forEach(line -> out.println(Main.oneLine(line)));
            return;
        }
        out.println(description.json());
        if (ending != Ending.FINISHED) {
            note(file + " is " + description.ending());
        }
    }
}
