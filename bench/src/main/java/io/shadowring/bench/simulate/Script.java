package io.shadowring.bench.simulate;

import static io.shadowring.layout.ActorReader.NO_ITEM;

import io.shadowring.layout.Cmd;
import io.shadowring.layout.EventType;
import io.shadowring.layout.EventType.Direction;
import io.shadowring.layout.Kind;
import io.shadowring.layout.Relevance;
import io.shadowring.server.Visibility;
import io.shadowring.server.World;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Chooses what game code does. Each match leaves out some kinds of move and favours others, which reaches odd states
 * sooner than an even mix. No choice depends on what the network did, so that twins play alike.
 */
final class Script {
    private static final int GROUPS = 2;
    private static final int MOST_CONNECTED = 4;
    private static final List<Relevance> RELEVANCES = List.of(Relevance.values());
    private static final List<Visibility> VISIBILITIES = List.of(Visibility.values());

    private final Game game;
    private final Model model;
    private final Dice dice;
    private final Values values;
    private final Edits edits;
    private final List<EventType> events;
    private final long otherNetworks;
    private final List<Runnable> moves = new ArrayList<>();
    private final int movesPerTick;
    private final int driftChance;
    private final int restChance;

    /** What happens in every tick that is not one of rest. */
    private final List<Runnable> habits = new ArrayList<>();

    private int resting;
    private @Nullable Actor lastActor;
    private @Nullable Actor lastDespawned;

    /** {@code otherNetworks} varies the faults of every client but the outsider. */
    Script(Game game, Dice dice, long otherNetworks) {
        this.game = game;
        this.dice = dice;
        this.otherNetworks = otherNetworks;
        model = game.model;
        values = new Values(dice, model);
        edits = new Edits(game, dice);
        events = game.eventTypes(Direction.TO_CLIENT);
        boolean crowded = game.setup.crowded();
        movesPerTick = crowded ? dice.of(1, 2) : dice.of(1, 2, 4, 8) + game.setup.actors() / 8;
        driftChance = crowded ? dice.of(40, 40, 80) : dice.of(0, 0, 0, 30, 100);
        restChance = crowded ? dice.of(0, 0, 3) : dice.of(0, 3, 15);
        moves.add(onActor(this::edit));
        offer(8, onActor(this::edit));
        offer(1, onActor(edits::putRow));
        offer(2, onActor(this::switchFlag));
        offer(2, this::spawn);
        offer(1, onActor(this::despawn));
        offer(1, onActor(this::setOwner));
        offer(1, onActor(this::setGroup));
        offer(1, onActor(this::setRelevance));
        offer(1, onActor(actor -> game.world.setPriority(actor.handle, dice.of(1, 3, 100) / 4f)));
        offer(
                2,
                onClient(
                        client -> onActor(actor -> setVisibility(client, actor)).run()));
        offer(1, onClient(this::setMember));
        offer(1, onClient(this::setViewpoint));
        offer(1, rarely(3, onClient(this::setPace)));
        offer(1, rarely(6, onClient(this::resendAll)));
        offer(1, rarely(3, this::connect));
        offer(1, rarely(6, onClient(game::disconnect)));
        List<Consumer<Actor>> sweeps = List.of(this::setRelevance, this::setOwner, this::edit, this::despawn);
        offer(1, rarely(4 + game.setup.actors() / 2, () -> sweep(dice.pick(sweeps))));
        offer(1, rarely(8 + game.setup.actors(), onClient(this::reshuffle)));
        offer(1, rarely(8, this::misuse));
        if (!crowded && dice.oneIn(game.setup.ticks() >= 30 ? 2 : 6)) {
            habits.add(() ->
                    model.alive.stream().filter(Script::hasKeyed).findFirst().ifPresent(edits::churn));
        }
        // Only so many changes of view between two sends overflow the engine's log of them.
        if (dice.oneIn(game.setup.actors() >= 60 ? 3 : 60)) {
            habits.add(() -> game.clients.forEach(this::reshuffle));
        }
        if (!events.isEmpty()) {
            offer(4, onActor(this::sendEvent));
            offer(1, onClient(client -> game.send(dice.pick(events), values, client, null)));
        }
    }

    /** Fills the world and connects its first clients. */
    void open() {
        for (int i = 0; i < game.setup.clients(); i++) {
            connect();
        }
        for (int i = dice.between(game.setup.actors() * (game.setup.crowded() ? 3 : 2) / 4, game.setup.actors());
                i > 0;
                i--) {
            spawn();
        }
    }

    /** The moves of one tick. */
    void play() {
        resting = resting == 0 && dice.percent(restChance)
                ? dice.between(1, game.setup.ticks() / 2)
                : Math.max(0, resting - 1);
        if (resting > 0) {
            return;
        }
        // A crowd that does much besides moving is repaired like any other world.
        for (int i = game.setup.crowded() && !dice.oneIn(4) ? 0 : dice.between(0, movesPerTick); i > 0; i--) {
            move();
        }
        habits.forEach(Runnable::run);
        for (int i = 0; driftChance > 0 && i < model.alive.size(); i++) {
            if (dice.percent(driftChance)) {
                edits.drift(model.alive.get(i));
            }
        }
    }

    void move() {
        dice.pick(moves).run();
    }

    private void offer(int weight, Runnable move) {
        moves.addAll(Collections.nCopies(weight * dice.of(0, 0, 1, 1, 3), move));
    }

    private Runnable rarely(int times, Runnable move) {
        return () -> {
            if (dice.oneIn(times)) {
                move.run();
            }
        };
    }

    /** Moves often follow one another on one actor, since that is where they collide. */
    private Runnable onActor(Consumer<Actor> move) {
        return () -> {
            if (model.alive.isEmpty()) {
                spawn();
                return;
            }
            if (lastActor == null || lastActor.death != Actor.NEVER || dice.percent(60)) {
                lastActor = dice.pick(model.alive);
            }
            move.accept(lastActor);
        };
    }

    private Runnable onClient(Consumer<Client> move) {
        return () -> {
            if (game.clients.isEmpty()) {
                connect();
            } else {
                move.accept(dice.pick(game.clients));
            }
        };
    }

    private void connect() {
        if (game.clients.size() < MOST_CONNECTED && game.nextClient() < Setup.MOST_CLIENTS) {
            long network = dice.bits() ^ (game.nextClient() == Secrets.OUTSIDER ? 0 : otherNetworks);
            game.connect(dice.oneIn(5), new Dice(network));
            Client client = game.clients.get(game.clients.size() - 1);
            if (dice.percent(70)) {
                setViewpoint(client);
            }
            if (dice.oneIn(2)) {
                game.setMember(client, dice.below(GROUPS), true);
            }
        }
    }

    private void spawn() {
        if (model.isFull()) {
            return;
        }
        Actor actor = game.spawn(dice.pick(game.setup.schema().layouts()));
        lastActor = actor;
        int chance = dice.of(0, 30, 100);
        for (Cmd cmd : actor.live.cmds()) {
            if (cmd.name().equals(Schemas.BULK)) {
                game.write(actor, cmd, NO_ITEM, Value.Bytes.of(new byte[(int) cmd.max()]));
            } else if (dice.percent(chance)) {
                edits.edit(actor, cmd);
            }
        }
        if (dice.oneIn(3)) {
            setOwner(actor);
        }
        if (dice.oneIn(3)) {
            setGroup(actor);
        }
    }

    private void despawn(Actor actor) {
        game.despawn(actor);
        lastDespawned = actor;
    }

    private void edit(Actor actor) {
        edits.edit(actor, dice.pick(actor.live.cmds()));
    }

    private void switchFlag(Actor actor) {
        int parent = dice.below(actor.layout.parents().size());
        game.setActive(actor, parent, actor.isActive(parent) == dice.oneIn(4));
    }

    private void setOwner(Actor actor) {
        game.setOwner(actor, game.clients.isEmpty() || dice.oneIn(4) ? null : dice.pick(game.clients));
    }

    private void setGroup(Actor actor) {
        game.setGroup(actor, dice.oneIn(4) ? World.NO_GROUP : dice.below(GROUPS));
    }

    private void setRelevance(Actor actor) {
        Relevance relevance = dice.oneIn(3) ? actor.layout.relevance() : dice.pick(RELEVANCES);
        game.setRelevance(
                actor,
                relevance == Relevance.NEARBY && actor.layout.position().isEmpty() ? Relevance.ALWAYS : relevance);
    }

    private void setVisibility(Client client, Actor actor) {
        game.setVisibility(client, actor, dice.pick(VISIBILITIES));
    }

    private void setMember(Client client) {
        game.setMember(client, dice.below(GROUPS), dice.oneIn(2));
    }

    private void setViewpoint(Client client) {
        game.setViewpoint(client, values.coordinate(), values.coordinate());
    }

    private void setPace(Client client) {
        if (!client.prompt) {
            int budget = Setup.budget(dice, game.setup.world().packetSize());
            int interval = dice.of(1, 1, 2, 3, 5);
            game.log.step(() -> "pace " + client.viewer + " bytesPerTick=" + budget + " sendInterval=" + interval);
            client.connection.setBytesPerTick(budget);
            client.setSendInterval(interval);
        }
    }

    private void resendAll(Client client) {
        game.log.step(() -> "resendAll " + client.viewer);
        client.connection.resendAll();
    }

    private void reshuffle(Client client) {
        sweep(actor -> {
            boolean hidden = (actor.hiddenFrom & client.viewer.bit) != 0;
            game.setVisibility(
                    client,
                    actor,
                    hidden ? dice.pick(List.of(Visibility.SHOWN, Visibility.BY_RELEVANCE)) : Visibility.HIDDEN);
        });
    }

    /** One move on most actors at once. */
    private void sweep(Consumer<Actor> move) {
        for (Actor actor : List.copyOf(model.alive)) {
            if (dice.percent(90)) {
                move.accept(actor);
            }
        }
    }

    private void sendEvent(Actor actor) {
        EventType type = dice.pick(events);
        if (dice.oneIn(3) && !game.clients.isEmpty()) {
            game.send(type, values, dice.pick(game.clients), actor);
        } else {
            game.sendOf(type, values, actor, dice.oneIn(4));
        }
        if (dice.oneIn(8)) {
            edit(actor);
            despawn(actor);
        }
    }

    /** The model stays as it is, so the checks that follow find any trace that the misuse leaves. */
    private void misuse() {
        Actor stale = lastDespawned;
        if (model.isFull()) {
            requireRefused(
                    "a spawn in a full world",
                    () -> game.world.spawn(game.setup.schema().layouts().get(0)));
        }
        if (stale != null) {
            Cmd cmd = dice.pick(stale.live.cmds());
            requireRefused("a despawn by a stale handle", () -> game.world.despawn(stale.handle));
            requireRefused("a write by a stale handle", () -> {
                if (cmd.kind().isCollection()) {
                    game.world.addItem(cmd, stale.handle);
                } else {
                    Value.write(game.world, cmd, stale.handle, NO_ITEM, stale.live.get(cmd));
                }
            });
        }
    }

    private static boolean hasKeyed(Actor actor) {
        return actor.live.cmds().stream().anyMatch(cmd -> cmd.kind() == Kind.KEYED);
    }

    private static void requireRefused(String what, Runnable call) {
        try {
            call.run();
        } catch (IllegalArgumentException | IllegalStateException expected) {
            return;
        }
        throw Check.MISUSE.broken(what + " was accepted");
    }
}
