package io.shadowring.bench.jmh;

import io.shadowring.bench.rig.Game;
import io.shadowring.bench.rig.StandardActor;
import io.shadowring.bench.rig.Transport;
import io.shadowring.bench.workload.ActorTable;
import io.shadowring.bench.workload.Field;
import io.shadowring.bench.workload.Scenario;
import io.shadowring.layout.Relevance;
import io.shadowring.layout.Schema;
import io.shadowring.server.World;
import io.shadowring.server.WorldConfig;
import java.util.Arrays;
import java.util.SplittableRandom;

/** As many changed actors as {@code arena} has, but each tick gives all sixteen of their properties a new value. */
final class DenseGame implements Game {
    private static final int ACTORS = 1_000;
    private static final int STATES = 8;

    private final StandardActor kind = new StandardActor(Relevance.ALWAYS, 0);
    private final long[] actors = new long[ACTORS];
    private final ActorTable table = new ActorTable(ACTORS);
    private final SplittableRandom random = new SplittableRandom(Scenario.DEFAULT_SEED);

    @Override
    public Schema schema() {
        return Schema.of(kind.layout);
    }

    @Override
    public WorldConfig.Builder config() {
        return WorldConfig.builder();
    }

    @Override
    public void start(World world, Transport clients) {
        Arrays.setAll(actors, i -> world.spawn(kind.layout));
    }

    @Override
    public void choose(Transport clients) {
        for (int actor = 0; actor < ACTORS; actor++) {
            for (int i = 0; i < Field.COUNT; i++) {
                Field field = Field.ALL.get(i);
                if (i < Field.HEALTH.index()) {
                    table.putReal(actor, field, table.real(actor, field) + random.nextFloat(-0.5f, 0.5f));
                } else {
                    table.putBits(actor, field, (table.bits(actor, field) + random.nextInt(1, STATES)) % STATES);
                }
            }
        }
    }

    @Override
    public void write(World world, Transport clients) {
        for (int actor = 0; actor < ACTORS; actor++) {
            kind.write(world, actors[actor], table, actor);
        }
    }
}
