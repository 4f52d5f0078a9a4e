package io.shadowring.smoothing;

import io.shadowring.layout.Cmd;
import io.shadowring.layout.Payload;
import io.shadowring.replica.Changes;
import io.shadowring.replica.DespawnCause;
import io.shadowring.replica.ReplicaListener;
import java.util.function.BooleanSupplier;

/** Copies a replica's updates to tracks while they are open, and passes every callback on to the game's listener. */
final class Feed implements ReplicaListener {
    private final Tracks tracks;
    private final BooleanSupplier open;
    private final ReplicaListener next;

    Feed(Tracks tracks, BooleanSupplier open, ReplicaListener next) {
        this.tracks = tracks;
        this.open = open;
        this.next = next;
    }

    @Override
    public void onSpawn(long actor, Changes changes) {
        if (admit(changes)) {
            tracks.spawn(actor, changes.layout(), changes.tick());
        }
        next.onSpawn(actor, changes);
    }

    @Override
    public void onChange(long actor, Changes changes) {
        if (admit(changes)) {
            tracks.change(actor, changes);
        }
        next.onChange(actor, changes);
    }

    @Override
    public void onDespawn(long actor, DespawnCause cause, Changes changes) {
        if (admit(changes)) {
            tracks.despawn(actor, changes.tick());
        }
        next.onDespawn(actor, cause, changes);
    }

    @Override
    public void onItemAdded(long actor, Cmd collection, long item, Changes changes) {
        next.onItemAdded(actor, collection, item, changes);
    }

    @Override
    public void onItemChanged(long actor, Cmd collection, long item, Changes changes) {
        next.onItemChanged(actor, collection, item, changes);
    }

    @Override
    public void onItemRemoved(long actor, Cmd collection, long item, Changes changes) {
        next.onItemRemoved(actor, collection, item, changes);
    }

    @Override
    public void onReference(long actor, Cmd reference, long item, long target, boolean present) {
        next.onReference(actor, reference, item, target, present);
    }

    @Override
    public void onEvent(long actor, Payload event, long tick) {
        next.onEvent(actor, event, tick);
    }

    @Override
    public void onCaughtUp(long tick) {
        next.onCaughtUp(tick);
    }

    private boolean admit(Changes changes) {
        if (!open.getAsBoolean()) {
            return false;
        }
        tracks.keepUpWith(changes.tick());
        return true;
    }
}
