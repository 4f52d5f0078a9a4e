package io.shadowring.wire;

import org.jspecify.annotations.Nullable;

/** The one thread that may use something: the first to do so. For use in {@code assert} statements. */
public final class OwnerThread {
    private final String what;
    private volatile @Nullable Thread owner;

    public OwnerThread(String what) {
        this.what = what;
    }

    /** Returns true, or throws an error that names both threads. */
    public boolean isCurrent() {
        Thread known = owner;
        if (known == null) {
            adopt();
        } else if (!known.equals(Thread.currentThread())) {
            throw new AssertionError("the " + what + " was called from the wrong thread: owner=" + known.getName()
                    + " caller=" + Thread.currentThread().getName() + " (hand it over with adoptThread)");
        }
        return true;
    }

    public void adopt() {
        owner = Thread.currentThread();
    }
}
