package io.shadowring.bench.simulate;

import static java.util.Objects.requireNonNull;

import io.shadowring.layout.Cmd;
import io.shadowring.replica.DespawnCause;
import java.util.Map;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;

/** Holds what one replica shows against the model. */
final class Audit {
    private final Model model;
    private final Viewer viewer;

    Audit(Model model, Viewer viewer) {
        this.model = model;
        this.viewer = viewer;
    }

    /**
     * Checks values that a replica gives as those of a tick, and returns the earliest commit that they can be from.
     * That is the tick itself, unless the layout has a send interval.
     */
    long requireWhole(Actor actor, Row shown, long tick, long notBefore) {
        Check.WHOLE_ACTORS.require(
                tick >= actor.birth && tick <= model.tick(), () -> actor + " was not committed at tick " + tick);
        Check.SECRECY.require(
                actor.isSeenAt(viewer, tick), () -> actor + " is shown as of tick " + tick + ", when it was hidden");
        Check.LIFECYCLE.require(
                tick < actor.death || viewer.mailed.contains(actor),
                () -> actor + " is shown as of tick " + tick + ", after its despawn");
        long commit = commitOf(actor, shown, tick, notBefore);
        Check.WHOLE_ACTORS.require(commit != Actor.NEVER, () -> difference(actor, shown, tick));
        return commit;
    }

    /** Checks that an actor, last shown as of one tick, had a reason to go by another. */
    void requireCause(Actor actor, DespawnCause cause, long shownAt, long tick) {
        boolean hidden = false;
        for (long at = shownAt + 1; at <= Math.min(tick, actor.death); at++) {
            hidden |= !actor.isSeenAt(viewer, at);
        }
        boolean destroyed = actor.death <= tick;
        Check.LIFECYCLE.require(hidden || destroyed, () -> actor + " went at tick " + tick + ", alive and in view");
        Check.DESPAWN_CAUSE.require(
                cause == DespawnCause.DESTROYED ? destroyed : hidden,
                () -> actor + " is reported as " + cause + " at tick " + tick + ", but "
                        + (destroyed ? "was destroyed in view" : "only left the view"));
        Message owed = viewer.toClient.owed(
                message -> message.isReliable() && message.handle() == actor.handle && message.tick() <= tick);
        Check.EVENTS.require(owed == null, () -> actor + " went before " + owed);
    }

    /** Whether an actor's despawn is committed, and it was in view from a tick until then. */
    boolean diedInViewSince(Actor actor, long tick) {
        return actor.death <= model.tick()
                && LongStream.rangeClosed(tick, actor.death).allMatch(at -> actor.isSeenAt(viewer, at));
    }

    /** Checks that a replica has every actor that has been in view from its joining up to the last commit. */
    void requireCaughtUp(Map<Long, Mirror.Copy> copies) {
        for (Actor actor : model.committed) {
            boolean due = !copies.containsKey(actor.handle);
            for (long tick = viewer.firstTick; due && tick <= model.tick(); tick++) {
                due = actor.isSeenAt(viewer, tick);
            }
            Check.SETTLED.require(!due, () -> "caught up without " + actor);
        }
    }

    /**
     * How a replica differs from the last commit, or null.
     *
     * @param lingering whether it may hold despawned actors of which it has had reliable events
     */
    @Nullable
    String difference(Map<Long, Mirror.Copy> copies, boolean lingering) {
        long tick = model.tick();
        for (Actor actor : model.committed) {
            if (actor.isSeenAt(viewer, tick)) {
                Mirror.Copy copy = copies.get(actor.handle);
                if (copy == null) {
                    return actor + " is missing";
                }
                if (commitOf(actor, copy.values, tick, actor.birth) == Actor.NEVER) {
                    return difference(actor, copy.values, tick);
                }
            }
        }
        for (Mirror.Copy copy : copies.values()) {
            Actor actor = copy.actor;
            if (!actor.isSeenAt(viewer, tick)) {
                return actor + " is still there, though hidden";
            }
            if (actor.death <= tick && !(lingering && viewer.mailed.contains(actor))) {
                return actor + " is still there, though despawned";
            }
        }
        return null;
    }

    /** The earliest commit that values shown as of a tick can be from, or {@link Actor#NEVER}. */
    long commitOf(Actor actor, Row shown, long tick, long notBefore) {
        long last = Math.min(tick, actor.death);
        long first = last;
        // An interval holds writes back, but neither the last ones nor past the commit that lets a viewer read more.
        while (tick < actor.death
                && first > Math.max(notBefore, actor.birth)
                && tick - first + 1 < actor.layout.sendInterval()
                && !gainsAccess(actor, first)) {
            first--;
        }
        for (long commit = first; commit <= last; commit++) {
            if (firstDifference(actor, shown, commit, tick) == null) {
                return commit;
            }
        }
        return Actor.NEVER;
    }

    private boolean gainsAccess(Actor actor, long tick) {
        return tick > viewer.firstTick
                && actor.defaults.cmds().stream()
                        .anyMatch(cmd -> actor.at(tick).mayRead(viewer, cmd)
                                && !actor.at(tick - 1).mayRead(viewer, cmd));
    }

    private @Nullable Cmd firstDifference(Actor actor, Row shown, long commit, long tick) {
        for (Cmd cmd : shown.cmds()) {
            if (!shown.get(cmd).equals(expected(actor, cmd, commit, tick))) {
                return cmd;
            }
        }
        return null;
    }

    private Value expected(Actor actor, Cmd cmd, long commit, long tick) {
        return (actor.at(tick).mayRead(viewer, cmd) ? actor.at(commit).values() : actor.defaults).get(cmd);
    }

    private String difference(Actor actor, Row shown, long tick) {
        Cmd cmd = requireNonNull(firstDifference(actor, shown, tick, tick));
        return actor + " " + cmd.name() + " is " + shown.get(cmd) + ", but at tick " + tick + " should be "
                + expected(actor, cmd, tick, tick);
    }
}
