package io.shadowring.replica;

import io.shadowring.layout.Cmd;
import io.shadowring.layout.Payload;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;

/** Several listeners as one. A replica {@link #flatten flattens} it; the methods serve a listener that wraps it. */
final class Listeners implements ReplicaListener {
    private final ReplicaListener[] each;

    Listeners(ReplicaListener... listeners) {
        each = List.of(listeners).stream()
                .flatMap(listener -> Arrays.stream(flatten(listener)))
                .toArray(ReplicaListener[]::new);
    }

    static ReplicaListener[] flatten(ReplicaListener listener) {
        return listener instanceof Listeners several
                ? several.each
                : Stream.of(listener).filter(one -> !one.equals(NONE)).toArray(ReplicaListener[]::new);
    }

    @Override
    public void onSpawn(long actor, Changes changes) {
        for (ReplicaListener listener : each) {
            listener.onSpawn(actor, changes);
        }
    }

    @Override
    public void onChange(long actor, Changes changes) {
        for (ReplicaListener listener : each) {
            listener.onChange(actor, changes);
        }
    }

    @Override
    public void onDespawn(long actor, DespawnCause cause, Changes changes) {
        for (ReplicaListener listener : each) {
            listener.onDespawn(actor, cause, changes);
        }
    }

    @Override
    public void onItemAdded(long actor, Cmd collection, long item, Changes changes) {
        for (ReplicaListener listener : each) {
            listener.onItemAdded(actor, collection, item, changes);
        }
    }

    @Override
    public void onItemChanged(long actor, Cmd collection, long item, Changes changes) {
        for (ReplicaListener listener : each) {
            listener.onItemChanged(actor, collection, item, changes);
        }
    }

    @Override
    public void onItemRemoved(long actor, Cmd collection, long item, Changes changes) {
        for (ReplicaListener listener : each) {
            listener.onItemRemoved(actor, collection, item, changes);
        }
    }

    @Override
    public void onReference(long actor, Cmd reference, long item, long target, boolean present) {
        for (ReplicaListener listener : each) {
            listener.onReference(actor, reference, item, target, present);
        }
    }

    @Override
    public void onEvent(long actor, Payload event, long tick) {
        for (ReplicaListener listener : each) {
            listener.onEvent(actor, event, tick);
        }
    }

    @Override
    public void onCaughtUp(long tick) {
        for (ReplicaListener listener : each) {
            listener.onCaughtUp(tick);
        }
    }
}
