package io.shadowring.example;

import static io.shadowring.layout.ActorReader.NO_ACTOR;

import io.shadowring.example.Arena.Item;
import io.shadowring.example.Arena.Team;
import io.shadowring.layout.Payload;
import io.shadowring.layout.RepLayout;
import io.shadowring.server.ClientEventHandler;
import io.shadowring.server.Connection;
import io.shadowring.server.World;
import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;

/** The rules. They only write to the world, which works out what each client must be sent. */
final class Game implements ClientEventHandler {
    static final int PICKUPS = 60;
    static final int PLAYER_RADIUS = 14;

    private static final float PLAYER_SPEED = 4;
    private static final float BOLT_SPEED = 22;
    private static final int DAMAGE = 25;
    private static final int RELOAD_TICKS = 10;
    private static final int AMMO_IN_PICKUP = 8;

    /** What the server keeps to itself about a player. */
    private static final class Seat {
        final Connection connection;
        final long actor;
        float speed;
        float heading;
        float aim;
        boolean firing;
        boolean healing;
        int reloading;

        Seat(Connection connection, long actor) {
            this.connection = connection;
            this.actor = actor;
        }
    }

    private final World world;
    private final SplittableRandom random;
    private final List<Seat> seats = new ArrayList<>();
    private final PlayerWriter player;
    private final BoltWriter bolt;
    private final PickupWriter pickup;
    private final ScoreWriter score;
    private final TaggedWriter tagged;
    private final InputReader input = new InputReader();

    Game(World world, SplittableRandom random) {
        this.world = world;
        this.random = random;
        player = new PlayerWriter(world);
        bolt = new BoltWriter(world);
        pickup = new PickupWriter(world);
        score = new ScoreWriter(world).spawn();
        tagged = new TaggedWriter(world);
        for (int i = 0; i < PICKUPS; i++) {
            dropPickup();
        }
    }

    /** Gives a client a player on the smaller team. */
    void join(Connection connection, String name) {
        long reds = seats.stream()
                .filter(seat -> player.wrap(seat.actor).team() == Team.RED)
                .count();
        Team team = 2 * reds <= seats.size() ? Team.RED : Team.BLUE;
        Seat seat = new Seat(
                connection, player.spawn().name(name).team(team).mine(true).actor());
        world.setOwner(seat.actor, connection);
        world.setGroup(seat.actor, team.group());
        world.joinGroup(connection, team.group());
        connection.attach(seat);
        seats.add(seat);
        enter(seat);
    }

    void leave(Connection connection) {
        if (connection.attachment() instanceof Seat seat) {
            seats.remove(seat);
            world.despawn(seat.actor);
        }
    }

    @Override
    public void onEvent(Connection from, long actor, Payload event) {
        if (from.attachment() instanceof Seat seat && actor == seat.actor) {
            if (input.tryWrap(event)) {
                seat.speed = input.moving() ? PLAYER_SPEED : 0;
                seat.heading = input.heading();
                seat.firing = input.firing();
                seat.aim = input.aim();
            } else if (event.type().equals(HealLayout.EVENT)) {
                seat.healing = true;
            }
        }
    }

    void tick() {
        for (int i = 0; i < seats.size(); i++) {
            play(seats.get(i));
        }
        for (long actor = world.nextActor(NO_ACTOR); actor != NO_ACTOR; actor = world.nextActor(actor)) {
            RepLayout layout = world.layoutOf(actor);
            if (layout == BoltLayout.LAYOUT) {
                fly(actor);
            } else if (layout == PickupLayout.LAYOUT) {
                offer(actor);
            }
        }
    }

    private void play(Seat seat) {
        player.wrap(seat.actor).facing(seat.aim);
        place(
                seat,
                player.positionX() + seat.speed * Math.cos(seat.heading),
                player.positionY() + seat.speed * Math.sin(seat.heading));
        if (seat.healing && player.health() < Arena.FULL_HEALTH && Bags.take(player, Item.MEDKIT)) {
            player.health(Arena.FULL_HEALTH);
        }
        seat.healing = false;
        if (seat.reloading > 0) {
            seat.reloading--;
        } else if (seat.firing && Bags.take(player, Item.AMMO)) {
            seat.reloading = RELOAD_TICKS;
            bolt.spawn().position(player.positionX(), player.positionY()).heading(seat.aim);
            bolt.team(player.team()).shooter(seat.actor);
        }
    }

    private void fly(long actor) {
        float x = bolt.wrap(actor).positionX() + BOLT_SPEED * (float) Math.cos(bolt.heading());
        float y = bolt.positionY() + BOLT_SPEED * (float) Math.sin(bolt.heading());
        if (bolt.ticksLeft() == 0 || x != inArena(x) || y != inArena(y)) {
            bolt.despawn();
            return;
        }
        bolt.position(x, y).ticksLeft(bolt.ticksLeft() - 1);
        for (int i = 0; i < seats.size(); i++) {
            if (touches(seats.get(i), x, y) && player.team() != bolt.team()) {
                hit(seats.get(i));
                bolt.despawn();
                return;
            }
        }
    }

    private void hit(Seat victim) {
        if (player.health() > DAMAGE) {
            player.health(player.health() - DAMAGE);
            return;
        }
        score.points(bolt.team().group(), score.points(bolt.team().group()) + 1);
        tagged.start().by(bolt.shooter()).sendToViewers(victim.actor);
        player.respawns(player.respawns() + 1);
        enter(victim);
    }

    private void offer(long actor) {
        StackReader contents = pickup.wrap(actor).contents();
        for (int i = 0; i < seats.size(); i++) {
            if (touches(seats.get(i), pickup.positionX(), pickup.positionY())
                    && Bags.put(player, contents.item(), contents.count())) {
                pickup.despawn();
                dropPickup();
                return;
            }
        }
    }

    /** Puts a player in its team's half, with a fresh kit. */
    private void enter(Seat seat) {
        player.wrap(seat.actor).health(Arena.FULL_HEALTH).clearBag();
        Bags.put(player, Item.AMMO, Arena.MOST_IN_STACK);
        Bags.put(player, Item.MEDKIT, 1);
        place(seat, (player.team().group() + random.nextDouble()) * Arena.SIZE / 2, anywhere());
    }

    private void place(Seat seat, double x, double y) {
        player.wrap(seat.actor).position(inArena(x), inArena(y));
        world.setViewpoint(seat.connection, player.positionX(), player.positionY());
    }

    private void dropPickup() {
        boolean ammo = random.nextInt(4) > 0;
        pickup.spawn().position(anywhere(), anywhere());
        pickup.contents().item(ammo ? Item.AMMO : Item.MEDKIT).count(ammo ? AMMO_IN_PICKUP : 1);
    }

    /** Leaves {@link #player} on the seat's player. */
    private boolean touches(Seat seat, float x, float y) {
        return Math.hypot(player.wrap(seat.actor).positionX() - x, player.positionY() - y) < PLAYER_RADIUS + 6;
    }

    private float anywhere() {
        return random.nextInt(Arena.SIZE);
    }

    private static float inArena(double coordinate) {
        return (float) Math.max(0, Math.min(Arena.SIZE, coordinate));
    }
}
