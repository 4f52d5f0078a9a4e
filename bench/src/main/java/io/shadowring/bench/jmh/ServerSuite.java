package io.shadowring.bench.jmh;

import org.openjdk.jmh.annotations.Level;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.TearDown;

/** A suite whose operation is the server's whole tick. */
@SuppressWarnings("NullAway.Init")
public abstract class ServerSuite extends Suite {
    ServerTicks ticks;

    /** The JMH code that extends a suite calls this. */
    protected ServerSuite() {}

    /** Starts the case that the suite's parameters name. */
    abstract ServerTicks open();

    @Setup
    public void start() {
        ticks = open();
    }

    @Setup(Level.Invocation)
    public void prepare() {
        ticks.prepare();
    }

    @TearDown
    public void finish() {
        ticks.finish();
    }
}
