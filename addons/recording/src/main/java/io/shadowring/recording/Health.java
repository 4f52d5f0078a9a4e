package io.shadowring.recording;

import java.io.IOException;
import java.lang.System.Logger;
import java.lang.System.Logger.Level;
import java.util.Objects;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.atomic.AtomicReference;
import org.jspecify.annotations.Nullable;

/** How a recorder is doing. Its two threads write it, any thread reads it, and bad news is also logged. */
final class Health {
    private static final Logger LOG = System.getLogger("io.shadowring.recording");

    final AtomicLong skippedTicks = new AtomicLong();
    volatile long capturedTick = -1;
    volatile long writtenTick = -1;
    volatile boolean stopRequested;
    volatile boolean finished;

    private final String file;
    private final AtomicReference<IOException> failure = new AtomicReference<>();
    private volatile boolean diskSlow;
    private boolean warned;

    Health(String file) {
        this.file = file;
    }

    boolean isDiskSlow() {
        return diskSlow;
    }

    /** Capture thread. */
    void diskSlow(boolean slow) {
        diskSlow = slow;
        if (slow && !warned) {
            warned = true;
            LOG.log(Level.WARNING, "the disk is too slow, so ticks are being merged: file=" + file);
        }
    }

    @Nullable
    IOException failure() {
        return failure.get();
    }

    /** Keeps the first failure. */
    void fail(Throwable cause) {
        String reason = Objects.requireNonNullElse(cause.getMessage(), cause.toString());
        IOException report = new IOException("recording failed: " + reason + ": file=" + file, cause);
        if (failure.compareAndSet(null, report)) {
            LOG.log(Level.ERROR, report.getMessage(), cause);
        }
    }
}
