package io.shadowring.bench.simulate;

import static io.shadowring.layout.ActorReader.NO_ACTOR;
import static io.shadowring.layout.ActorReader.NO_ITEM;
import static java.util.Objects.requireNonNull;

import io.shadowring.layout.Cmd;
import io.shadowring.layout.Kind;
import io.shadowring.layout.Payload;
import io.shadowring.replica.Changes;
import io.shadowring.replica.DespawnCause;
import io.shadowring.replica.Replica;
import io.shadowring.replica.ReplicaListener;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** What a game would know of a replica from its callbacks alone. Each callback is checked as it comes. */
final class Mirror implements ReplicaListener {
    /** An actor as last reported. */
    static final class Copy {
        final Actor actor;
        Row values;

        /** Its values before its last callback. */
        Row before;

        /** The replica's tick for it. */
        long tick = -1;

        /** The earliest commit that its values can be from. */
        long commit = -1;

        /** Whether one of its reliable events was pending when it despawned. */
        boolean owedLastState;

        Copy(Actor actor) {
            this.actor = actor;
            values = actor.defaults;
            before = values;
        }
    }

    private record Item(long actor, String collection, long id, String change) {}

    private record Reference(long actor, String leaf, long item, long target, boolean present) {}

    private final Replica replica;
    private final Model model;
    private final Viewer viewer;
    private final Audit audit;
    private final Log log;
    private final Map<Long, Copy> copies = new LinkedHashMap<>();
    private final Map<Long, Long> goneAt = new HashMap<>();
    private boolean caughtUp;

    // Of the packet being received.
    private final Set<Item> itemsDue = new HashSet<>();
    private final Set<Reference> referencesTold = new HashSet<>();
    private final Set<Long> cameOrWent = new HashSet<>();
    private final Set<Long> reported = new HashSet<>();

    Mirror(Replica replica, Model model, Viewer viewer, Log log) {
        this.replica = replica;
        this.model = model;
        this.viewer = viewer;
        this.log = log;
        audit = new Audit(model, viewer);
    }

    /** See {@link Audit#difference}. */
    @Nullable
    String difference(boolean lingering) {
        return audit.difference(copies, lingering);
    }

    boolean isCaughtUp() {
        return caughtUp;
    }

    /** Checks that a packet fired all the callbacks of items and references that it had to, and no others. */
    void endPacket() {
        Check.CALLBACKS.require(itemsDue.isEmpty(), () -> "no callback for " + itemsDue);
        if (!cameOrWent.isEmpty()) {
            for (Copy copy : copies.values()) {
                long actor = copy.actor.handle;
                crossOffReferences(actor, NO_ITEM, reported.contains(actor) ? copy.before : copy.values, copy.values);
            }
        }
        Check.REFERENCES.require(referencesTold.isEmpty(), () -> "a callback without cause: " + referencesTold);
        cameOrWent.clear();
        reported.clear();
    }

    /** Checks that the replica holds what its callbacks said, and that each actor is whole as of its tick. */
    void verify() {
        Check.LIFECYCLE.require(
                replica.actorCount() == copies.size(),
                () -> "the replica has " + replica.actorCount() + " actors, and its callbacks add up to "
                        + copies.size());
        for (int i = 0; i < copies.size(); i++) {
            Copy copy = copyOf(replica.actorAt(i));
            Row values = read(copy.actor);
            Check.CALLBACKS.require(
                    values.equals(copy.values),
                    () -> copy.actor + " went from " + copy.values + " to " + values + " with no callback");
            if (replica.tickOf(copy.actor.handle) != copy.tick) {
                advance(copy);
            }
        }
    }

    @Override
    public void onSpawn(long actor, Changes changes) {
        Copy copy = new Copy(model.actor(actor));
        copy.tick = goneAt.getOrDefault(actor, -1L);
        Check.LIFECYCLE.require(copies.put(actor, copy) == null, () -> copy.actor + " spawned twice");
        cameOrWent.add(actor);
        update(copy, changes, "spawn");
    }

    @Override
    public void onChange(long actor, Changes changes) {
        Copy copy = copyOf(actor);
        update(copy, changes, "change");
        Check.CALLBACKS.require(!copy.values.equals(copy.before), () -> copy.actor + " has a callback and no change");
    }

    @Override
    public void onDespawn(long actor, DespawnCause cause, Changes changes) {
        Copy copy = copyOf(actor);
        long tick = changes.tick();
        log.step(() -> "    " + viewer + " despawn " + copy.actor + " " + cause + " as of " + tick);
        Check.LIFECYCLE.require(!replica.exists(actor), () -> copy.actor + " exists in its despawn callback");
        audit.requireCause(copy.actor, cause, copy.tick, tick);
        Check.LIFECYCLE.require(
                !copy.owedLastState || copy.tick >= copy.actor.death,
                () -> copy.actor + " went as of tick " + copy.tick + ", without its last state of " + copy.actor.death);
        ChangeChecks.requirePrevious(changes, actor, NO_ITEM, copy.values);
        copies.remove(actor);
        goneAt.put(actor, copy.tick);
        cameOrWent.add(actor);
    }

    @Override
    public void onItemAdded(long actor, Cmd collection, long item, Changes changes) {
        Copy copy = crossOff(new Item(actor, collection.name(), item, "added"));
        ChangeChecks.requireChangedSet(
                changes,
                actor,
                Row.defaults(collection.items()),
                copy.values.items(collection).row(item));
    }

    @Override
    public void onItemChanged(long actor, Cmd collection, long item, Changes changes) {
        Copy copy = crossOff(new Item(actor, collection.name(), item, "changed"));
        Row before = copy.before.items(collection).row(item);
        ChangeChecks.requireChangedSet(
                changes, actor, before, copy.values.items(collection).row(item));
        ChangeChecks.requirePrevious(changes, actor, item, before);
    }

    @Override
    public void onItemRemoved(long actor, Cmd collection, long item, Changes changes) {
        Copy copy = crossOff(new Item(actor, collection.name(), item, "removed"));
        ChangeChecks.requirePrevious(
                changes, actor, item, copy.before.items(collection).row(item));
    }

    @Override
    public void onReference(long actor, Cmd reference, long item, long target, boolean present) {
        Reference told = new Reference(actor, reference.name(), item, target, present);
        Check.REFERENCES.require(referencesTold.add(told), () -> "two callbacks for " + told);
    }

    @Override
    public void onEvent(long actor, Payload event, long tick) {
        Message message = viewer.toClient.take(actor, event);
        log.step(() -> "    " + viewer + " gets " + message);
        Check.EVENTS.require(tick == message.tick(), () -> message + " left at " + message.tick() + ", not " + tick);
        if (actor == NO_ACTOR) {
            return;
        }
        Copy copy = copies.get(actor);
        if (copy == null) {
            throw Check.EVENTS.broken(message + " arrived without its actor");
        }
        copy.owedLastState |= message.isReliable() && audit.diedInViewSince(copy.actor, tick);
        long shown = replica.tickOf(actor);
        Check.EVENTS.require(
                !message.isReliable()
                        || (shown >= tick && audit.commitOf(copy.actor, copy.values, shown, tick) != Actor.NEVER),
                () -> message + " arrived before the state of tick " + tick);
    }

    @Override
    public void onCaughtUp(long tick) {
        Check.SETTLED.require(!caughtUp, () -> "caught up twice");
        caughtUp = true;
        audit.requireCaughtUp(copies);
    }

    private void update(Copy copy, Changes changes, String what) {
        long actor = copy.actor.handle;
        Check.CALLBACKS.require(reported.add(actor), () -> copy.actor + " has two callbacks in one packet");
        Check.CALLBACKS.require(
                changes.tick() == replica.tickOf(actor) && changes.layout().equals(copy.actor.layout),
                () -> copy.actor + " has a callback with the wrong tick or layout");
        copy.before = copy.values;
        copy.values = read(copy.actor);
        log.step(
                () -> "    " + viewer + " " + what + " " + copy.actor + " as of " + changes.tick() + " " + copy.values);
        advance(copy);
        ChangeChecks.requireChangedSet(changes, actor, copy.before, copy.values);
        ChangeChecks.requirePrevious(changes, actor, NO_ITEM, copy.before);
        for (Cmd cmd : copy.values.cmds()) {
            if (cmd.kind().isCollection()) {
                expectItems(
                        actor,
                        cmd,
                        copy.before.items(cmd).rows(),
                        copy.values.items(cmd).rows());
            }
        }
    }

    private void advance(Copy copy) {
        long tick = replica.tickOf(copy.actor.handle);
        Check.WHOLE_ACTORS.require(tick > copy.tick, () -> copy.actor + " went from tick " + copy.tick + " to " + tick);
        copy.commit = audit.requireWhole(copy.actor, copy.values, tick, copy.commit);
        copy.tick = tick;
    }

    private void expectItems(long actor, Cmd collection, Map<Long, Row> before, Map<Long, Row> after) {
        after.forEach((id, row) -> {
            if (!row.equals(before.get(id))) {
                itemsDue.add(new Item(actor, collection.name(), id, before.containsKey(id) ? "changed" : "added"));
            }
        });
        for (long id : before.keySet()) {
            if (!after.containsKey(id)) {
                itemsDue.add(new Item(actor, collection.name(), id, "removed"));
            }
        }
    }

    private Copy crossOff(Item item) {
        Check.CALLBACKS.require(itemsDue.remove(item), () -> "a callback without cause: " + item);
        return copyOf(item.actor());
    }

    /** A reference that the same packet set has been reported as a change, so its own callback is optional. */
    private void crossOffReferences(long actor, long item, @Nullable Row before, Row after) {
        for (Cmd cmd : after.cmds()) {
            if (cmd.kind().isCollection()) {
                Map<Long, Row> old = requireNonNull(before).items(cmd).rows();
                after.items(cmd).rows().forEach((id, row) -> crossOffReferences(actor, id, old.get(id), row));
            } else if (cmd.kind() == Kind.REFERENCE && cameOrWent.contains(after.bits(cmd))) {
                long target = after.bits(cmd);
                Reference due = new Reference(actor, cmd.name(), item, target, copies.containsKey(target));
                Check.REFERENCES.require(
                        referencesTold.remove(due) || before == null || before.bits(cmd) != target,
                        () -> "no callback for " + due);
            }
        }
    }

    private Row read(Actor actor) {
        return Row.read(replica, actor.layout.shape(), actor.handle, NO_ITEM);
    }

    private Copy copyOf(long actor) {
        Copy copy = copies.get(actor);
        if (copy == null) {
            throw Check.LIFECYCLE.broken(Actor.name(actor) + " had no spawn callback");
        }
        return copy;
    }
}
