package io.shadowring.robustness.rig;

import java.util.ArrayList;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import java.util.function.BooleanSupplier;

/** A run's other threads. Closing it stops and joins them, and throws what they threw. */
public final class Crew implements AutoCloseable {
    /** Only a hang takes this long. */
    private static final long PATIENCE_SECONDS = 60;

    private final List<Thread> threads = new ArrayList<>();
    private final Queue<Throwable> failures = new ConcurrentLinkedQueue<>();
    private volatile boolean stopping;

    public static void await(CountDownLatch latch) {
        try {
            if (!latch.await(PATIENCE_SECONDS, TimeUnit.SECONDS)) {
                throw new AssertionError("another thread never got there");
            }
        } catch (InterruptedException e) {
            throw new AssertionError(e);
        }
    }

    public void start(String name, Runnable work) {
        Thread thread = new Thread(work, name);
        thread.setDaemon(true);
        thread.setUncaughtExceptionHandler((failed, failure) -> {
            failures.add(failure);
            stopping = true;
        });
        threads.add(thread);
        thread.start();
    }

    /** Whether threads that loop should go on. */
    public boolean isRunning() {
        return !stopping;
    }

    /** Waits until a condition holds or the crew stops. */
    public void waitUntil(BooleanSupplier condition) {
        long deadline = System.nanoTime() + TimeUnit.SECONDS.toNanos(PATIENCE_SECONDS);
        while (isRunning() && !condition.getAsBoolean()) {
            if (System.nanoTime() - deadline > 0) {
                throw new AssertionError("another thread never got there");
            }
            LockSupport.parkNanos(1);
        }
    }

    @Override
    public void close() {
        stopping = true;
        for (Thread thread : threads) {
            try {
                thread.join(TimeUnit.SECONDS.toMillis(PATIENCE_SECONDS));
            } catch (InterruptedException e) {
                throw new AssertionError(e);
            }
            if (thread.isAlive()) {
                failures.add(new AssertionError("the thread never finished: name=" + thread.getName()));
            }
        }
        if (!failures.isEmpty()) {
            throw new AssertionError("another thread failed: " + failures.element(), failures.element());
        }
    }
}
