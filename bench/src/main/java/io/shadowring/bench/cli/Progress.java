package io.shadowring.bench.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.PrintWriter;
import java.util.concurrent.TimeUnit;
import java.util.function.DoubleConsumer;
import java.util.function.IntConsumer;
import java.util.stream.IntStream;

/** Takes the share of a run that is done, and prints it now and then once the run has turned out to be long. */
final class Progress implements DoubleConsumer {
    private static final long INTERVAL_NANOS = TimeUnit.SECONDS.toNanos(5);

    private final IntConsumer print;
    private long lastPrinted = System.nanoTime();

    Progress(PrintWriter err, String label) {
        this(percent -> err.println(line(label, percent)));
    }

    private Progress(IntConsumer print) {
        this.print = print;
    }

    /** Progress on the process's standard error, in whole percents. It makes no garbage, as a writer would. */
    static DoubleConsumer withoutGarbage(String label) {
        byte[][] lines = IntStream.rangeClosed(0, 100)
                .mapToObj(percent -> (line(label, percent) + System.lineSeparator()).getBytes(UTF_8))
                .toArray(byte[][]::new);
        return new Progress(percent -> System.err.write(lines[percent], 0, lines[percent].length));
    }

    @Override
    public void accept(double done) {
        long now = System.nanoTime();
        if (now - lastPrinted >= INTERVAL_NANOS) {
            lastPrinted = now;
            print.accept((int) (100 * done));
        }
    }

    private static String line(String label, int percent) {
        return Main.oneLine(label) + ": " + percent + "%";
    }
}
