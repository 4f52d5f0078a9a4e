package io.shadowring.example;

import io.shadowring.example.Arena.Item;
import io.shadowring.layout.RepLayout;
import java.util.SplittableRandom;

/** Plays for a client, knowing only what its replica shows: it circles the nearest enemy, or else collects pickups. */
final class Bot {
    private static final double FIRING_RANGE = 260;
    private static final double CIRCLING_RANGE = 130;
    private static final double ELBOW_ROOM = 60;
    private static final double AIM_ERROR = 0.15;
    private static final int TICKS_PER_TURN = 45;

    private final Client client;
    private final SplittableRandom random;
    private final PlayerReader other;
    private final PickupReader pickup;
    private final Nearest enemy = new Nearest();
    private final Nearest friend = new Nearest();
    private final Nearest supplies = new Nearest();
    private double sideways = Math.PI / 2;

    Bot(Client client, SplittableRandom random) {
        this.client = client;
        this.random = random;
        other = new PlayerReader(client.replica);
        pickup = new PickupReader(client.replica);
    }

    /** Sends one tick's input. */
    void play() {
        if (!client.isPlaying()) {
            return;
        }
        PlayerReader me = client.me();
        look(me);
        boolean fighting = enemy.distance < FIRING_RANGE && Bags.count(me, Item.AMMO) > 0;
        if (random.nextInt(TICKS_PER_TURN) == 0) {
            sideways = -sideways;
        }
        double heading = !fighting
                ? supplies.bearing
                : enemy.distance > CIRCLING_RANGE ? enemy.bearing : enemy.bearing + sideways;
        double aim = fighting ? enemy.bearing + random.nextDouble(-AIM_ERROR, AIM_ERROR) : heading;
        if (friend.distance < ELBOW_ROOM) {
            heading = friend.bearing + Math.PI + random.nextDouble(-1, 1);
        }
        client.input.moving(true).heading((float) heading).firing(fighting).aim((float) aim);
        client.sendInput();
        if (me.health() <= Arena.FULL_HEALTH / 4 && Bags.count(me, Item.MEDKIT) > 0) {
            client.heal();
        }
    }

    private void look(PlayerReader me) {
        enemy.distance = Double.POSITIVE_INFINITY;
        friend.distance = Double.POSITIVE_INFINITY;
        supplies.distance = Double.POSITIVE_INFINITY;
        supplies.bearing = Math.atan2(Arena.SIZE / 2.0 - me.positionY(), Arena.SIZE / 2.0 - me.positionX());
        for (int i = 0; i < client.replica.actorCount(); i++) {
            long actor = client.replica.actorAt(i);
            RepLayout layout = client.replica.layoutOf(actor);
            if (layout == PlayerLayout.LAYOUT && actor != me.actor()) {
                Nearest side = other.wrap(actor).team() == me.team() ? friend : enemy;
                side.consider(other.positionX() - me.positionX(), other.positionY() - me.positionY());
            } else if (layout == PickupLayout.LAYOUT && me.bagSize() < Arena.BAG_SLOTS) {
                supplies.consider(pickup.wrap(actor).positionX() - me.positionX(), pickup.positionY() - me.positionY());
            }
        }
    }

    private static final class Nearest {
        double distance;
        double bearing;

        void consider(double dx, double dy) {
            if (Math.hypot(dx, dy) < distance) {
                distance = Math.hypot(dx, dy);
                bearing = Math.atan2(dy, dx);
            }
        }
    }
}
