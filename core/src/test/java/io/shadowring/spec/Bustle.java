package io.shadowring.spec;

import static io.shadowring.spec.Game.BAG;
import static io.shadowring.spec.Game.BOUNTY;
import static io.shadowring.spec.Game.GOLD;
import static io.shadowring.spec.Game.HEALTH;
import static io.shadowring.spec.Game.HIT;
import static io.shadowring.spec.Game.NAME;
import static io.shadowring.spec.Game.PATH;
import static io.shadowring.spec.Game.PLACE;
import static io.shadowring.spec.Game.PLAN;
import static io.shadowring.spec.Game.SCORE;
import static io.shadowring.spec.Game.SCOUT;
import static io.shadowring.spec.Game.SCROLL;
import static io.shadowring.spec.Game.SPARK;
import static io.shadowring.spec.Game.TARGET;
import static io.shadowring.spec.Game.TEXT;
import static io.shadowring.spec.Game.UNIT;

import io.shadowring.layout.Relevance;
import io.shadowring.server.Connection;
import io.shadowring.server.Visibility;
import io.shadowring.server.World;
import java.util.SplittableRandom;
import java.util.stream.LongStream;

/** Seeded play that uses every feature of the shared game, and itself allocates nothing. */
final class Bustle {
    private static final Visibility[] VISIBILITIES = Visibility.values();
    private static final Relevance[] RELEVANCES = {Relevance.ALWAYS, Relevance.ALWAYS, Relevance.GROUP, Relevance.OWNER
    };
    private static final String[] NAMES = {"", "Ann", "Zoë 😀", "n".repeat(64)};
    private static final String[] TEXTS = {"short", "t".repeat(3000)};

    private final World world;
    private final Connection[] connections;
    private final SplittableRandom random;
    private final long[] units;
    private final long scout;
    private final long scroll;

    Bustle(World world, int unitCount, long seed, Connection... connections) {
        this.world = world;
        this.connections = connections;
        random = new SplittableRandom(seed);
        units = LongStream.range(0, unitCount).map(unused -> world.spawn(UNIT)).toArray();
        scout = world.spawn(SCOUT);
        scroll = world.spawn(SCROLL);
    }

    void play(int moves) {
        for (int i = 0; i < moves; i++) {
            int index = random.nextInt(units.length);
            if (random.nextInt(30) == 0) {
                world.despawn(units[index]);
                units[index] = world.spawn(UNIT);
            } else if (random.nextInt(4) == 0) {
                relate(units[index], connections[random.nextInt(connections.length)]);
            } else {
                write(units[index]);
            }
        }
    }

    private void relate(long unit, Connection connection) {
        switch (random.nextInt(9)) {
            case 0 -> world.setOwner(unit, random.nextBoolean() ? connection : null);
            case 1 -> world.setGroup(unit, random.nextInt(2));
            case 2 -> world.joinGroup(connection, random.nextInt(2));
            case 3 -> world.leaveGroup(connection, random.nextInt(2));
            case 4 -> world.setVisibility(connection, unit, VISIBILITIES[random.nextInt(VISIBILITIES.length)]);
            case 5 -> world.setRelevance(unit, RELEVANCES[random.nextInt(RELEVANCES.length)]);
            case 6 -> world.setViewpoint(connection, (float) random.nextInt(400), 0);
            case 7 -> world.events().sendToViewers(unit, HIT.from(world, random.nextInt()));
            default -> world.events().sendToViewers(unit, SPARK.from(world, random.nextInt()));
        }
    }

    private void write(long unit) {
        switch (random.nextInt(13)) {
            case 0 -> HEALTH.set(world, unit, 99 + random.nextInt(3));
            case 1 -> SCORE.set(world, unit, random.nextInt());
            case 2 -> GOLD.set(world, unit, random.nextInt(3));
            case 3 -> PLAN.set(world, unit, random.nextInt(3));
            case 4 -> BOUNTY.set(world, unit, random.nextInt(3));
            case 5 -> NAME.set(world, unit, NAMES[random.nextInt(NAMES.length)]);
            case 6 -> TARGET.set(world, unit, units[random.nextInt(units.length)]);
            case 7 -> PATH.resize(world, unit, random.nextInt(6));
            case 8 -> world.setActive(unit, random.nextBoolean() ? SCORE : BAG, random.nextBoolean());
            case 9 -> PLACE.set(world, scout, (float) random.nextInt(400), 0);
            case 10 -> TEXT.set(world, scroll, TEXTS[random.nextInt(8) / 7]);
            default -> editBag(unit);
        }
    }

    private void editBag(long unit) {
        if (BAG.size(world, unit) <= random.nextInt(6)) {
            BAG.item().maker().set(world, unit, BAG.add(world, unit), scout);
        } else if (random.nextBoolean()) {
            BAG.remove(world, unit, BAG.first(world, unit));
        } else {
            BAG.item().count().set(world, unit, BAG.first(world, unit), random.nextInt());
        }
    }
}
