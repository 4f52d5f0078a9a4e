package io.shadowring.bench.measure;

import com.sun.management.ThreadMXBean;
import java.lang.management.ManagementFactory;

/** Times stretches of one thread's work, and adds up what they allocate on the heap. */
public final class Stopwatch {
    private static final ThreadMXBean THREADS = (ThreadMXBean) ManagementFactory.getThreadMXBean();

    private long startNanos;
    private long startBytes;
    private long garbage;

    public void start() {
        startBytes = THREADS.getCurrentThreadAllocatedBytes();
        startNanos = System.nanoTime();
    }

    /** Returns the nanoseconds since {@link #start()}. */
    public long stop() {
        long nanos = System.nanoTime() - startNanos;
        garbage += THREADS.getCurrentThreadAllocatedBytes() - startBytes;
        return nanos;
    }

    /** The bytes allocated while it ran, since this was last called. */
    public long takeGarbage() {
        long taken = garbage;
        garbage = 0;
        return taken;
    }
}
