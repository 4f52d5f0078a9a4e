package io.shadowring.bench.jmh;

import java.util.concurrent.TimeUnit;
import org.openjdk.jmh.annotations.BenchmarkMode;
import org.openjdk.jmh.annotations.Fork;
import org.openjdk.jmh.annotations.Measurement;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.annotations.OutputTimeUnit;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.Warmup;

/**
 * The settings that every suite has unless the command line says otherwise. A fork inherits the command's JVM flags.
 *
 * <p>JMH charges a trial's tear-down to its last iteration, garbage included. So a suite checks its clients while it sets
 * up, and leaves its worlds for the fork's exit to free.
 */
@State(Scope.Thread)
@BenchmarkMode(Mode.AverageTime)
@OutputTimeUnit(TimeUnit.MICROSECONDS)
@Fork(1)
@Warmup(iterations = 3, time = 2)
@Measurement(iterations = 3, time = 2)
public abstract class Suite {
    /** The ticks played and checked before any is timed. */
    static final int CHECKED_TICKS = 30;

    /** The JMH code that extends a suite calls this. */
    protected Suite() {}
}
