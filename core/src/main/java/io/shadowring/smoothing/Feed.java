package io.shadowring.smoothing;

import io.shadowring.replica.Changes;
import io.shadowring.replica.DespawnCause;
import io.shadowring.replica.ReplicaListener;
import java.util.function.BooleanSupplier;

/** Copies a replica's updates to tracks while they are open. */
final class Feed implements ReplicaListener {
    private final Tracks tracks;
    private final BooleanSupplier open;

    Feed(Tracks tracks, BooleanSupplier open) {
        this.tracks = tracks;
        this.open = open;
    }

    @Override
    public void onSpawn(long actor, Changes changes) {
        if (admit(changes)) {
            tracks.spawn(actor, changes.layout(), changes.tick());
        }
    }

    @Override
    public void onChange(long actor, Changes changes) {
        if (admit(changes)) {
            tracks.change(actor, changes);
        }
    }

    @Override
    public void onDespawn(long actor, DespawnCause cause, Changes changes) {
        if (admit(changes)) {
            tracks.despawn(actor, changes.tick());
        }
    }

    private boolean admit(Changes changes) {
        if (!open.getAsBoolean()) {
            return false;
        }
        tracks.keepUpWith(changes.tick());
        return true;
    }
}
