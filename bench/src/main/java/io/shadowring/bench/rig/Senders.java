package io.shadowring.bench.rig;

import io.shadowring.bench.measure.Stopwatch;
import io.shadowring.server.Sender;
import io.shadowring.server.World;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Shares the clients between sending threads, of which the game thread is the first. It parks and wakes the others
 * itself, because the JDK's barriers allocate when they wait.
 */
final class Senders implements AutoCloseable {
    private final Transport transport;
    private final List<Sender> senders;
    private final Helper[] helpers;
    private final AtomicInteger working = new AtomicInteger();
    private volatile boolean closed;
    private volatile @Nullable Throwable failure;

    Senders(World world, Transport transport, int threads) {
        this.transport = transport;
        senders = Stream.generate(world::newSender).limit(threads).toList();
        helpers = new Helper[threads - 1];
        Arrays.setAll(helpers, i -> new Helper(i + 1));
        Arrays.stream(helpers).forEach(helper -> helper.thread.start());
    }

    List<Sender> all() {
        return senders;
    }

    /** Returns once every client has been sent to. */
    void send() {
        working.set(helpers.length);
        for (Helper helper : helpers) {
            helper.due = true;
            LockSupport.unpark(helper.thread);
        }
        try {
            sendShare(0);
        } finally {
            while (working.get() > 0) {
                Thread.onSpinWait();
            }
        }
        if (failure != null) {
            throw new IllegalStateException("a sending thread failed", failure);
        }
    }

    /** What the other threads have allocated since this was last called. */
    long takeGarbage() {
        long garbage = 0;
        for (Helper helper : helpers) {
            garbage += helper.stopwatch.takeGarbage();
        }
        return garbage;
    }

    @Override
    public void close() {
        closed = true;
        Arrays.stream(helpers).forEach(helper -> LockSupport.unpark(helper.thread));
    }

    private void sendShare(int share) {
        Sender sender = senders.get(share);
        int end = transport.clients() * (share + 1) / senders.size();
        for (int client = transport.clients() * share / senders.size(); client < end; client++) {
            transport.send(sender, client);
        }
    }

    private final class Helper {
        final Stopwatch stopwatch = new Stopwatch();
        final Thread thread;
        volatile boolean due;

        Helper(int share) {
            thread = new Thread(() -> serve(share), "sender-" + share);
            thread.setDaemon(true);
        }

        private void serve(int share) {
            while (!closed) {
                if (!due) {
                    LockSupport.park();
                    continue;
                }
                due = false;
                stopwatch.start();
                try {
                    sendShare(share);
                } catch (RuntimeException | Error e) {
                    failure = e;
                }
                stopwatch.stop();
                working.decrementAndGet();
            }
        }
    }
}
