package io.shadowring.bench.cli;

import java.io.PrintWriter;
import java.util.concurrent.TimeUnit;
import java.util.function.DoubleConsumer;

/** Takes the share of a run that is done, and prints it now and then once the run has turned out to be long. */
final class Progress implements DoubleConsumer {
    private static final long INTERVAL_NANOS = TimeUnit.SECONDS.toNanos(5);

    private final PrintWriter err;
    private final String label;
    private long lastPrinted = System.nanoTime();

    Progress(PrintWriter err, String label) {
        this.err = err;
        this.label = Main.oneLine(label);
    }

    @Override
    public void accept(double done) {
        long now = System.nanoTime();
        if (now - lastPrinted >= INTERVAL_NANOS) {
            lastPrinted = now;
            err.println(label + ": " + (int) (100 * done) + "%");
        }
    }
}
