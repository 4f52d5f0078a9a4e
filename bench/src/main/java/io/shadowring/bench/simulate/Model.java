package io.shadowring.bench.simulate;

import static io.shadowring.layout.ActorReader.NO_ACTOR;

import io.shadowring.layout.Cmd;
import io.shadowring.layout.Relevance;
import io.shadowring.layout.RepLayout;
import io.shadowring.server.World;
import io.shadowring.server.WorldConfig;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * The world as the guarantees describe it, on the heap. It keeps every commit whole and applies the rule of who sees
 * what to every pair at every tick, so it shares no idea with the engine but the rules themselves.
 */
final class Model {
    /** The actors that game code can name. */
    final List<Actor> alive = new ArrayList<>();

    /** The actors of the last commit. */
    final List<Actor> committed = new ArrayList<>();

    final List<Viewer> viewers = new ArrayList<>();

    private record Staged(Message message, int recipients) {}

    private final WorldConfig config;
    private final Map<Long, Actor> byHandle = new HashMap<>();
    private final List<Actor> dying = new ArrayList<>();
    private final List<Staged> staged = new ArrayList<>();
    private long tick;

    Model(WorldConfig config) {
        this.config = config;
        tick = config.initialTick();
    }

    long tick() {
        return tick;
    }

    boolean isFull() {
        return alive.size() + dying.size() >= config.maxActors();
    }

    /** An actor that is or was. */
    Actor actor(long handle) {
        Actor actor = byHandle.get(handle);
        if (actor == null) {
            throw Check.LIFECYCLE.broken(Actor.name(handle) + " was never spawned");
        }
        return actor;
    }

    Actor spawn(long handle, RepLayout layout) {
        Actor actor = new Actor(handle, layout, tick + 1);
        Check.LIFECYCLE.require(
                handle != NO_ACTOR && byHandle.put(handle, actor) == null, () -> "a handle was used twice: " + actor);
        alive.add(actor);
        return actor;
    }

    void despawn(Actor actor) {
        actor.death = tick + 1;
        alive.remove(actor);
        dying.add(actor);
    }

    /** Holds an event for the next commit, with a bit for each viewer that gets it if it then sees the actor. */
    void stage(Message message, int recipients) {
        staged.add(new Staged(message, recipients));
    }

    /** Puts viewers and actors in the cells of the next commit. */
    void place() {
        for (Viewer viewer : viewers) {
            viewer.cell = Cell.after(viewer.cell, viewer.x, viewer.y, config);
        }
        alive.forEach(this::place);
        dying.forEach(this::place);
    }

    /** What the next commit makes of an actor, once {@link #place()} has run. */
    Actor.Frame nextFrame(Actor actor) {
        int seenBy = 0;
        int members = 0;
        for (Viewer viewer : viewers) {
            boolean owner = (actor.ownedBy & viewer.bit) != 0;
            boolean member = actor.group != World.NO_GROUP && (viewer.groups >>> actor.group & 1) != 0;
            boolean relevant = switch (actor.relevance) {
                case ALWAYS -> true;
                case NEARBY -> owner || Cell.areNear(actor.cell, viewer.cell, config);
                case GROUP -> owner || member;
                case OWNER -> owner;
                case EXPLICIT -> false;
            };
            seenBy |= (relevant ? viewer.bit : actor.shownTo & viewer.bit) & ~actor.hiddenFrom;
            members |= member ? viewer.bit : 0;
        }
        return new Actor.Frame(actor.nextValues(), seenBy, actor.ownedBy, members);
    }

    void commit() {
        tick++;
        alive.forEach(actor -> actor.commit(nextFrame(actor)));
        dying.forEach(actor -> actor.commit(nextFrame(actor)));
        dying.clear();
        committed.clear();
        committed.addAll(alive);
        viewers.forEach(this::route);
        staged.clear();
    }

    private void place(Actor actor) {
        if (actor.relevance != Relevance.NEARBY) {
            actor.cell = null;
            return;
        }
        Row values = actor.nextValues();
        Cmd x = actor.layout.position().get(0);
        Cmd y = actor.layout.position().get(1);
        actor.cell = Cell.after(actor.cell, x.toDouble(values.bits(x)), y.toDouble(values.bits(y)), config);
    }

    private void route(Viewer viewer) {
        // Hiding an actor cancels its events, but one that may have left already may still arrive.
        viewer.toClient.withdraw(message -> isHidden(message, viewer) && message.tick() > viewer.lastServed);
        viewer.toClient.excuse(message -> isHidden(message, viewer));
        for (Staged event : staged) {
            Message message = event.message();
            if ((event.recipients() & viewer.bit) != 0 && !isHidden(message, viewer)) {
                viewer.toClient.post(message);
                if (message.isReliable() && message.actor() != null) {
                    viewer.mailed.add(message.actor());
                }
            }
        }
    }

    private boolean isHidden(Message message, Viewer viewer) {
        Actor actor = message.actor();
        return actor != null && !actor.isSeenAt(viewer, tick);
    }
}
