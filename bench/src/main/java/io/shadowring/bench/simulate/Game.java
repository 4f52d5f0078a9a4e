package io.shadowring.bench.simulate;

import static io.shadowring.layout.ActorReader.NO_ITEM;
import static java.util.Objects.requireNonNull;

import io.shadowring.EventResult;
import io.shadowring.layout.Cmd;
import io.shadowring.layout.EventType;
import io.shadowring.layout.EventType.Direction;
import io.shadowring.layout.Kind;
import io.shadowring.layout.Parent;
import io.shadowring.layout.Payload;
import io.shadowring.layout.Relevance;
import io.shadowring.layout.RepLayout;
import io.shadowring.server.CloseReason;
import io.shadowring.server.Visibility;
import io.shadowring.server.World;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.agrona.concurrent.UnsafeBuffer;
import org.jspecify.annotations.Nullable;

/** Game code: it does each thing to both the world and the model. */
final class Game {
    final Setup setup;
    final World world;
    final Model model;
    final Log log;
    final Tally tally;
    final Transcript transcript;

    /** The clients that are connected. */
    final List<Client> clients = new ArrayList<>();

    private final List<Client> everyClient = new ArrayList<>();
    private final int[] takenThisTick = new int[Setup.MOST_CLIENTS];
    private int serial;

    Game(Setup setup, Log log, Tally tally, Transcript transcript) {
        this.setup = setup;
        this.log = log;
        this.tally = tally;
        this.transcript = transcript;
        world = new World(setup.schema(), setup.world());
        model = new Model(setup.world());
    }

    List<EventType> eventTypes(Direction direction) {
        return setup.schema().events().stream()
                .filter(type -> type.direction() == direction)
                .toList();
    }

    /** The id of the next client. */
    int nextClient() {
        return everyClient.size();
    }

    void connect(boolean perfect, Dice dice) {
        Client client = new Client(this, new Viewer(nextClient(), model.tick() + 1), perfect, dice);
        client.connection.attach(client.viewer);
        clients.add(client);
        everyClient.add(client);
        model.viewers.add(client.viewer);
    }

    void disconnect(Client client) {
        log.step(() -> "disconnect " + client.viewer);
        client.close();
        clients.remove(client);
        model.viewers.remove(client.viewer);
    }

    Actor spawn(RepLayout layout) {
        Actor actor = model.spawn(world.spawn(layout), layout);
        log.step(() -> "spawn " + actor + " " + layout);
        transcript.publicFact(model.tick(), actor.handle);
        return actor;
    }

    void despawn(Actor actor) {
        log.step(() -> "despawn " + actor);
        requireReadsBack(actor);
        world.despawn(actor.handle);
        model.despawn(actor);
    }

    void write(Actor actor, Cmd cmd, long item, Value value) {
        log.step(() ->
                "write " + actor + " " + cmd.name() + (item == NO_ITEM ? "" : " of item " + item) + " = " + value);
        Value.write(world, cmd, actor.handle, item, value);
        actor.live = actor.live.with(cmd, item, value);
    }

    /** Writes all the scalars of a row at once. */
    void putRow(Actor actor, Row values) {
        log.step(() -> "putRow " + actor + " " + values);
        UnsafeBuffer row = new UnsafeBuffer(new byte[actor.layout.shape().cellBytes()]);
        world.getRow(actor.handle, row, 0);
        for (Cmd cmd : values.cmds()) {
            if (cmd.isWide()) {
                row.putLong(cmd.offset(), values.bits(cmd), ByteOrder.LITTLE_ENDIAN);
            } else if (cmd.kind().isScalar()) {
                row.putInt(cmd.offset(), (int) values.bits(cmd), ByteOrder.LITTLE_ENDIAN);
            }
        }
        world.putRow(actor.handle, row, 0);
        actor.live = values;
    }

    long addItem(Actor actor, Cmd collection) {
        Value.Items items = actor.live.items(collection);
        long item = world.addItem(collection, actor.handle);
        log.step(() -> "add " + actor + " " + collection.name() + " item " + item);
        Check.MISUSE.require(
                collection.kind() == Kind.ARRAY
                        ? item == items.rows().size()
                        : items.rows().ceilingKey(item) == null,
                () -> "a new item of " + actor + " " + collection.name() + " is not the last: " + item);
        actor.live = actor.live.with(collection, items.with(item, Row.defaults(collection.items())));
        return item;
    }

    void removeItem(Actor actor, Cmd collection, long item) {
        log.step(() -> "remove " + actor + " " + collection.name() + " item " + item);
        world.removeItem(collection, actor.handle, item);
        actor.live = actor.live.with(collection, actor.live.items(collection).without(collection, item));
    }

    void setActive(Actor actor, int parent, boolean active) {
        Parent property = actor.layout.parents().get(parent);
        log.step(() -> "setActive " + actor + " " + property + " " + active);
        world.setActive(actor.handle, property, active);
        actor.inactive = withBit(actor.inactive, 1 << parent, !active);
    }

    void setOwner(Actor actor, @Nullable Client owner) {
        log.step(() -> "setOwner " + actor + " " + (owner == null ? "none" : owner.viewer));
        world.setOwner(actor.handle, owner == null ? null : owner.connection);
        actor.ownedBy = owner == null ? 0 : owner.viewer.bit;
    }

    void setGroup(Actor actor, int group) {
        log.step(() -> "setGroup " + actor + " " + group);
        world.setGroup(actor.handle, group);
        actor.group = group;
    }

    void setMember(Client client, int group, boolean member) {
        log.step(() -> (member ? "joinGroup " : "leaveGroup ") + client.viewer + " " + group);
        if (member) {
            world.joinGroup(client.connection, group);
        } else {
            world.leaveGroup(client.connection, group);
        }
        client.viewer.groups = withBit(client.viewer.groups, 1 << group, member);
    }

    void setRelevance(Actor actor, Relevance relevance) {
        log.step(() -> "setRelevance " + actor + " " + relevance);
        world.setRelevance(actor.handle, relevance);
        actor.relevance = relevance;
    }

    void setVisibility(Client client, Actor actor, Visibility visibility) {
        log.step(() -> "setVisibility " + client.viewer + " " + actor + " " + visibility);
        world.setVisibility(client.connection, actor.handle, visibility);
        actor.shownTo = withBit(actor.shownTo, client.viewer.bit, visibility == Visibility.SHOWN);
        actor.hiddenFrom = withBit(actor.hiddenFrom, client.viewer.bit, visibility == Visibility.HIDDEN);
    }

    void setViewpoint(Client client, float x, float y) {
        log.step(() -> "setViewpoint " + client.viewer + " " + x + " " + y);
        world.setViewpoint(client.connection, x, y);
        client.viewer.x = x;
        client.viewer.y = y;
    }

    void send(EventType type, Values values, Client to, @Nullable Actor actor) {
        Payload event = world.events().start(type);
        Message message = Message.compose(event, serial++, values, actor, model.tick() + 1);
        staged(message, to.viewer.bit, world.events().send(to.connection, message.handle(), event));
    }

    void sendOf(EventType type, Values values, Actor actor, boolean ownerOnly) {
        Payload event = world.events().start(type);
        Message message = Message.compose(event, serial++, values, actor, model.tick() + 1);
        if (ownerOnly) {
            staged(message, actor.ownedBy, world.events().sendToOwner(actor.handle, event));
        } else {
            staged(message, -1, world.events().sendToViewers(actor.handle, event));
        }
    }

    /** Takes the clients' events. One for an actor is accepted only from whoever owns it now. */
    void poll() {
        for (Viewer viewer : model.viewers) {
            viewer.toServer.excuse(message -> !isAccepted(message, viewer));
        }
        world.events().poll((from, actor, event) -> {
            Viewer viewer = (Viewer) requireNonNull(from.attachment());
            Message message = viewer.toServer.take(actor, event);
            log.step(() -> "server gets from " + viewer + " " + message);
            Check.EVENTS.require(isAccepted(message, viewer), () -> message + " was accepted from a stranger");
            Check.BUDGET.require(
                    ++takenThisTick[viewer.id] <= setup.world().clientEventsPerTick(),
                    () -> "too many events of " + viewer + " in one tick");
        });
    }

    /** {@link Model#place()} must have run. */
    void commit() {
        model.commit();
        log.step(() -> "COMMIT " + model.tick());
        long tick = world.commit();
        Check.MISUSE.require(
                tick == model.tick() && world.actorCount() == model.alive.size(),
                () -> "wrong tick or count of actors");
        Arrays.fill(takenThisTick, 0);
        for (Client client : List.copyOf(clients)) {
            if (client.connection.isClosed()) {
                Check.EVENTS.require(
                        client.connection.closeReason() == CloseReason.EVENT_OVERFLOW && couldOverflow(client.viewer),
                        () -> client.viewer + " was closed for no cause: " + client.connection.closeReason());
                tally.add(Tally.Count.OVERFLOWS, 1);
                transcript.publicFact(tick, client.viewer.id);
                disconnect(client);
            }
        }
    }

    /** Checks that the world's live state is the model's. */
    void requireReadsBack(Actor actor) {
        Row live = Row.read(world, actor.layout.shape(), actor.handle, NO_ITEM);
        Check.MISUSE.require(
                live.equals(actor.live), () -> actor + " was written as " + actor.live + ", and reads " + live);
    }

    /** Closes the world and the clients in either order. */
    void close(boolean worldFirst) {
        if (worldFirst) {
            world.close();
        }
        everyClient.forEach(Client::close);
        world.close();
    }

    void checkClosed() {
        everyClient.forEach(Client::checkClosed);
    }

    private void staged(Message message, int recipients, EventResult result) {
        log.step(() -> "send " + message + " to "
                + (recipients < 0 ? "viewers" : "clients " + Integer.toBinaryString(recipients)) + ": " + result);
        boolean anyone = recipients < 0 || model.viewers.stream().anyMatch(viewer -> viewer.bit == recipients);
        Check.EVENTS.require(
                anyone == (result != EventResult.NO_RECIPIENT)
                        && (result != EventResult.QUEUE_FULL
                                || serial + despawnedWithMail() > setup.world().eventQueueSize()),
                () -> message + " has the wrong result: " + result);
        transcript.publicFact(model.tick(), result == EventResult.QUEUED ? 1 : 0);
        if (result == EventResult.QUEUED) {
            model.stage(message, recipients);
        }
    }

    /** Each of these may linger, and may take a place in a queue for its last state. */
    private long despawnedWithMail() {
        return everyClient.stream()
                .flatMap(client -> client.viewer.mailed.stream())
                .filter(actor -> actor.death != Actor.NEVER)
                .distinct()
                .count();
    }

    private boolean couldOverflow(Viewer viewer) {
        long barriers = viewer.mailed.stream()
                .filter(actor -> actor.death != Actor.NEVER)
                .count();
        return viewer.toClient.posted() + barriers > setup.world().eventQueueSize()
                || (!viewer.mailed.isEmpty()
                        && despawnedWithMail() > setup.world().maxLingeringActors());
    }

    private static boolean isAccepted(Message message, Viewer from) {
        Actor actor = message.actor();
        return actor == null || (actor.death == Actor.NEVER && actor.ownedBy == from.bit);
    }

    private static int withBit(int bits, int bit, boolean on) {
        return on ? bits | bit : bits & ~bit;
    }
}
