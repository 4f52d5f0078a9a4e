package io.shadowring.quic;

import java.util.concurrent.Executor;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.atomic.AtomicBoolean;

/** Has the network thread run one task. Rings that come before it starts count as one, so no queue grows. */
final class Doorbell {
    private final AtomicBoolean rung = new AtomicBoolean();
    private final Executor network;
    private final Runnable answer;

    Doorbell(Executor network, Runnable task) {
        this.network = network;
        answer = () -> {
            rung.set(false);
            task.run();
        };
    }

    void ring() {
        if (!rung.getAndSet(true)) {
            try {
                network.execute(answer);
            } catch (RejectedExecutionException closed) {
                // The bell stays rung, so a thread that has stopped is not asked again.
            }
        }
    }
}
