package io.shadowring.robustness.rig;

import static io.shadowring.layout.ActorReader.NO_ACTOR;
import static io.shadowring.layout.ActorReader.NO_ITEM;

import io.shadowring.layout.Cmd;
import io.shadowring.layout.EventType;
import io.shadowring.layout.Payload;
import io.shadowring.layout.RepLayout;
import io.shadowring.server.ClientEventHandler;
import io.shadowring.server.Connection;
import io.shadowring.server.Visibility;
import io.shadowring.server.World;
import java.util.List;
import java.util.SplittableRandom;
import org.jspecify.annotations.Nullable;

/** The game thread's work: it plays the {@link Script}, and replaces, hands over and hides actors at random. */
public final class Churn {
    /** An actor is upset about once in this many ticks, in one of four ways. */
    private static final int CALM_TICKS = 16;

    private static final List<RepLayout> CAST =
            List.of(Game.HERO, Game.HERO, Game.HERO, Game.DRONE, Game.DRONE, Game.DRONE, Game.CRATE, Game.BANNER);

    private final World world;
    private final SplittableRandom random;
    private final Script script = new Script();
    private final long[] actors;
    private final long[] births;
    private final @Nullable Connection[] hiddenFrom;
    private final ClientEventHandler reader = (from, actor, event) -> serialOf(event);
    private boolean withEvents = true;
    private long events;
    private long spawns;

    public Churn(World world, int actorCount, long seed) {
        this.world = world;
        random = new SplittableRandom(seed);
        actors = new long[actorCount];
        births = new long[actorCount];
        hiddenFrom = new Connection[actorCount];
    }

    /** Sends no events, so that no client has a say in when a slot is free again. */
    public Churn withoutEvents() {
        withEvents = false;
        return this;
    }

    public long spawns() {
        return spawns;
    }

    /** Commits a tick in which nothing happens but that the script stops, so that clients can settle. */
    public void rest() {
        world.events().poll(reader);
        for (long actor : actors) {
            if (world.bits(cmd(actor, Game.ENDED), actor, NO_ITEM) == 0) {
                world.putBits(cmd(actor, Game.ENDED), actor, NO_ITEM, world.tick());
            }
        }
        world.commit();
    }

    /** Plays and commits one tick. It cannot follow a {@link #rest}. */
    public void tick() {
        world.events().poll(reader);
        for (int i = 0; i < actors.length; i++) {
            int fate = random.nextInt(4 * CALM_TICKS);
            if (actors[i] == NO_ACTOR || fate == 0) {
                replace(i);
            }
            long actor = actors[i];
            script.write(world, actor, world.layoutOf(actor), world.tick() + 1 - births[i]);
            if (fate == 1) {
                Connection owner = anyone();
                world.setOwner(actor, owner);
                note(actor, Game.OWNER, owner);
            } else if (fate == 2) {
                // Half the connections have nothing hidden from them, since only those are sent shared packets.
                Connection blind = anyone();
                hide(i, blind != null && blind.id() % 2 == 1 ? blind : null);
            } else if (fate == 3 && withEvents) {
                announce(actor, random.nextBoolean() ? Game.NOTICE : Game.SPARK);
            }
        }
        world.commit();
    }

    static long serialOf(Payload event) {
        return event.bits(Game.serial(event.type()), NO_ACTOR, NO_ITEM);
    }

    private void replace(int index) {
        if (actors[index] != NO_ACTOR) {
            world.putBits(cmd(actors[index], Game.ENDED), actors[index], NO_ITEM, world.tick());
            world.despawn(actors[index]);
        }
        actors[index] = world.spawn(CAST.get(random.nextInt(CAST.size())));
        births[index] = world.tick() + 1;
        hiddenFrom[index] = null;
        world.putBits(cmd(actors[index], Game.BORN), actors[index], NO_ITEM, births[index]);
        spawns++;
    }

    private void hide(int index, @Nullable Connection connection) {
        Connection before = hiddenFrom[index];
        if (before != null) {
            world.setVisibility(before, actors[index], Visibility.BY_RELEVANCE);
        }
        if (connection != null) {
            world.setVisibility(connection, actors[index], Visibility.HIDDEN);
        }
        hiddenFrom[index] = connection;
        note(actors[index], Game.HIDDEN_FROM, connection);
    }

    private void announce(long actor, EventType type) {
        Payload event = world.events().start(type);
        event.putBits(Game.serial(type), NO_ACTOR, NO_ITEM, ++events);
        world.events().sendToViewers(actor, event);
    }

    private void note(long actor, int cmd, @Nullable Connection connection) {
        world.putBits(cmd(actor, cmd), actor, NO_ITEM, connection == null ? 0 : connection.id());
    }

    private Cmd cmd(long actor, int id) {
        return world.layoutOf(actor).cmds().get(id);
    }

    private @Nullable Connection anyone() {
        int count = world.connectionCount();
        int index = Math.floorMod(random.nextInt(), count + 1);
        return index == count ? null : world.connectionAt(index);
    }
}
