package io.shadowring.server;

import io.shadowring.interest.View;
import io.shadowring.layout.ActorReader;
import io.shadowring.layout.Audience;
import io.shadowring.layout.Cmd;
import io.shadowring.layout.RepLayout;
import io.shadowring.store.ActorFormat;
import io.shadowring.store.LiveState;
import io.shadowring.store.Slots;
import io.shadowring.store.Store;
import io.shadowring.wire.Handles;
import io.shadowring.wire.Misuse;
import io.shadowring.wire.OwnerThread;

/**
 * A world as of its last commit: the shadow, and who sees what. The game thread owns it. It includes a despawned actor
 * for as long as some connection still sees it.
 */
@SuppressWarnings("InvalidBlockTag") // Javadoc allows @hidden on any member.
public final class Committed extends ActorReader {
    private final Store store;
    private final LiveState live;
    private final Roster roster;
    private final OwnerThread thread;

    Committed(Store store, LiveState live, Roster roster, OwnerThread thread) {
        this.store = store;
        this.live = live;
        this.roster = roster;
        this.thread = thread;
    }

    @Override
    public boolean exists(long actor) {
        int slot = Handles.slot(actor);
        return slot >= 0 && slot < usedSlots() && actor != NO_ACTOR && handleAt(slot) == actor;
    }

    /** The next actor in the order of slots, or {@link #NO_ACTOR}, which is also where a walk starts. */
    public long nextActor(long after) {
        for (int slot = after == NO_ACTOR ? 0 : Math.max(0, Handles.slot(after) + 1), end = usedSlots();
                slot < end;
                slot++) {
            if (handleAt(slot) != NO_ACTOR) {
                return handleAt(slot);
            }
        }
        return NO_ACTOR;
    }

    public RepLayout layoutOf(long actor) {
        return store.format(entryOf(actor)).layout;
    }

    /** A tick since which none of the actor's values has changed; often, but not always, that of its last change. */
    public long unchangedSince(long actor) {
        return Slots.stamp(entryOf(actor));
    }

    public boolean sees(Connection connection, long actor) {
        roster.requireOwn(connection);
        boolean common = (Slots.committedFlags(entryOf(actor)) & Slots.COMMON) != 0;
        int relation = connection.viewer.view.get(Handles.slot(actor));
        boolean present = connection.viewer.index() >= 0 && connection.viewer.firstTick() <= store.tick();
        return present && (relation == View.FOLLOWS ? common : relation != View.HIDDEN);
    }

    /** Whether a connection sees an actor and reads those of its properties that have an audience. */
    public boolean reads(Connection connection, long actor, Audience audience) {
        return sees(connection, actor)
                && ActorFormat.includes(audience, connection.viewer.view.get(Handles.slot(actor)));
    }

    /**
     * For the engine.
     *
     * @hidden
     */
    @Override
    protected long locate(Cmd cmd, long actor, long item) {
        long entry = entryOf(actor);
        ActorFormat format = store.format(entry);
        Misuse.requireLayout(cmd, format.layout);
        return Misuse.rowOf(cmd, LiveState.liveRow(entry) + format.shadowOffset, item) + cmd.offset();
    }

    private int usedSlots() {
        assert thread.isCurrent();
        live.requireOpen();
        return store.slots.used();
    }

    private long handleAt(int slot) {
        long entry = store.slots.entry(slot);
        return (Slots.committedFlags(entry) & Slots.PRESENT) == 0
                ? NO_ACTOR
                : Handles.of(slot, Slots.generation(entry));
    }

    private long entryOf(long actor) {
        if (!exists(actor)) {
            throw Misuse.noActor(actor, "last commit");
        }
        return store.slots.entry(Handles.slot(actor));
    }
}
