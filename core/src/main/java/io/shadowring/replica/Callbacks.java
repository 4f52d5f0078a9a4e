package io.shadowring.replica;

import io.shadowring.layout.Cmd;
import io.shadowring.layout.Payload;
import io.shadowring.offheap.LongMultiMap;
import org.agrona.LangUtil;
import org.jspecify.annotations.Nullable;

/** Calls a replica's listener. What one call throws is held back, so that the others fire and stay balanced. */
final class Callbacks {
    private final Actors actors;
    private final References references;
    private final Changes changes;
    /** Read afresh for each call, since a callback may replace the listener or close the replica. */
    private ReplicaListener[] listeners = {};

    private @Nullable Throwable failure;

    Callbacks(Actors actors, Steps steps, References references) {
        this.actors = actors;
        this.references = references;
        changes = new Changes(actors, steps);
    }

    void listener(ReplicaListener value) {
        listeners = Listeners.flatten(value);
    }

    /** Tells of steps that have been applied. */
    void applied(Steps steps, long tick) {
        if (listeners.length == 0) {
            return;
        }
        long actorStep = 0;
        for (long step = steps.first(), end = steps.end(); step < end; step = Steps.next(step)) {
            actorStep = Steps.isItem(step) ? actorStep : step;
            if (Steps.target(actorStep) != 0) {
                changes.point(tick, actorStep, step == actorStep ? 0 : step);
                for (int i = 0; i < listeners.length; i++) {
                    try {
                        tell(listeners[i], step, Steps.target(actorStep));
                    } catch (RuntimeException | Error e) {
                        hold(e);
                    }
                }
            }
        }
        changes.point(tick, 0, 0);
        for (long step = steps.first(); !references.isEmpty() && step < steps.end(); step = Steps.next(step)) {
            if ((Steps.kind(step) == Steps.SPAWN || Steps.isRemoval(step)) && Steps.target(step) != 0) {
                tellReferrers(Actors.handle(Steps.target(step)), Steps.kind(step) == Steps.SPAWN);
            }
        }
    }

    void event(long actor, Payload event, long tick) {
        for (int i = 0; i < listeners.length; i++) {
            try {
                listeners[i].onEvent(actor, event, tick);
            } catch (RuntimeException | Error e) {
                hold(e);
            }
        }
    }

    void caughtUp(long tick) {
        for (int i = 0; i < listeners.length; i++) {
            try {
                listeners[i].onCaughtUp(tick);
            } catch (RuntimeException | Error e) {
                hold(e);
            }
        }
    }

    /** Throws the first thing that a callback has thrown since the last call. */
    void throwHeld() {
        Throwable thrown = failure;
        if (thrown != null) {
            failure = null;
            LangUtil.rethrowUnchecked(thrown);
        }
    }

    private void tell(ReplicaListener listener, long step, long row) {
        long actor = Actors.handle(row);
        switch (Steps.kind(step)) {
            case Steps.SPAWN -> listener.onSpawn(actor, changes);
            case Steps.CHANGE -> {
                if (Steps.hasAny(step)) {
                    listener.onChange(actor, changes);
                }
            }
            case Steps.LEFT -> listener.onDespawn(actor, DespawnCause.LEFT_VIEW, changes);
            case Steps.DESTROYED, Steps.REPLACED -> listener.onDespawn(actor, DespawnCause.DESTROYED, changes);
            case Steps.ITEM_ADDED -> listener.onItemAdded(actor, cmd(row, Steps.type(step)), Steps.id(step), changes);
            case Steps.ITEM_REMOVED ->
                listener.onItemRemoved(actor, cmd(row, Steps.type(step)), Steps.id(step), changes);
            case Steps.ITEM_CHANGED -> {
                if (Steps.hasAny(step)) {
                    listener.onItemChanged(actor, cmd(row, Steps.type(step)), Steps.id(step), changes);
                }
            }
            default -> {}
        }
    }

    private void tellReferrers(long target, boolean present) {
        for (long node = references.first(target); node != 0; node = LongMultiMap.next(node)) {
            if (LongMultiMap.value(node) == target) {
                long holder = References.holder(node);
                for (int i = 0; i < listeners.length; i++) {
                    try {
                        listeners[i].onReference(
                                Actors.handle(holder),
                                cmd(holder, References.cmd(node)),
                                References.item(node),
                                target,
                                present);
                    } catch (RuntimeException | Error e) {
                        hold(e);
                    }
                }
            }
        }
    }

    private Cmd cmd(long row, int id) {
        return actors.format(row).layout.cmds().get(id);
    }

    private void hold(Throwable thrown) {
        failure = failure == null ? thrown : failure;
    }
}
