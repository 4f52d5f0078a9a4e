package io.shadowring.recording;

import static org.assertj.core.api.Assertions.assertThat;

import io.shadowring.layout.AngleProperty;
import io.shadowring.layout.Audience;
import io.shadowring.layout.EventType;
import io.shadowring.layout.EventType.Delivery;
import io.shadowring.layout.EventType.Direction;
import io.shadowring.layout.IntProperty;
import io.shadowring.layout.KeyedProperty;
import io.shadowring.layout.Payload;
import io.shadowring.layout.ReferenceProperty;
import io.shadowring.layout.RepLayout;
import io.shadowring.layout.Schema;
import io.shadowring.layout.StringProperty;
import io.shadowring.layout.Types;
import io.shadowring.layout.Vec2Property;
import io.shadowring.replica.Replica;
import io.shadowring.server.Connection;
import io.shadowring.server.Visibility;
import io.shadowring.server.World;
import io.shadowring.testing.Faults;
import io.shadowring.testing.Link;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.SplittableRandom;

/** A seeded game with a little of everything, and a live client that is given the recorder's view. */
final class Match implements AutoCloseable {
    static final Duration PATIENCE = Duration.ofSeconds(60);

    private static final RepLayout.Builder PLAYER_FIELDS = RepLayout.builder("Player");
    static final Vec2Property POSITION =
            PLAYER_FIELDS.add("position", Types.vec2(Types.quantisedFloat(-1000, 1000, 0.25)));
    static final AngleProperty YAW = PLAYER_FIELDS.add("yaw", Types.angle(4));
    static final IntProperty ORDERS = PLAYER_FIELDS.add("orders", Types.int16(), Audience.GROUP);
    static final StringProperty MOTTO = PLAYER_FIELDS.add("motto", Types.string(2000));
    static final ReferenceProperty TARGET = PLAYER_FIELDS.add("target", Types.reference());
    static final KeyedProperty<IntProperty> BAG = PLAYER_FIELDS.add("bag", Types.keyed(Types.int8(), 8));
    static final RepLayout PLAYER = PLAYER_FIELDS.build();

    private static final RepLayout.Builder SHOUT_FIELDS = RepLayout.builder("Shout");
    static final StringProperty WORDS = SHOUT_FIELDS.add("words", Types.string(32));
    static final ReferenceProperty AT = SHOUT_FIELDS.add("at", Types.reference());
    static final EventType SHOUT = new EventType(SHOUT_FIELDS.build(), Direction.TO_CLIENT, Delivery.RELIABLE);

    private static final RepLayout.Builder STEP_FIELDS = RepLayout.builder("Step");
    static final IntProperty LOUDNESS = STEP_FIELDS.add("loudness", Types.int8());
    static final EventType STEP = new EventType(STEP_FIELDS.build(), Direction.TO_CLIENT, Delivery.UNRELIABLE);

    static final Schema SCHEMA = Schema.of(List.of(PLAYER), List.of(SHOUT, STEP));

    final World world = new World(SCHEMA);
    final Views live = new Views();
    final long[] players = new long[4];
    private final Link link = new Link(world.connect(SCHEMA), new Replica(SCHEMA, live), Faults.NONE, 1);
    private final SplittableRandom random = new SplittableRandom(5);

    Match() {
        for (int i = 0; i < players.length; i++) {
            respawn(i);
        }
    }

    /** Records every tick of a match, and returns what the live client saw. */
    static Views record(Path file, int ticks, int keyframeTicks) throws IOException, InterruptedException {
        RecorderConfig config =
                RecorderConfig.defaults().withKeyframeTicks(keyframeTicks).withTicksPerSecond(30);
        try (Match match = new Match();
                Recorder recorder = Recorder.start(match.world, file, config)) {
            for (int i = 0; i < ticks; i++) {
                match.direct(recorder.connection());
                assertThat(recorder.awaitTick(match.tick(), PATIENCE))
                        .as("%s", recorder.failure())
                        .isTrue();
            }
            return match.live;
        }
    }

    /** Changes what the recorder and the live client may see, alike. */
    void direct(Connection recorder) {
        long tick = world.tick();
        for (Connection viewer : new Connection[] {recorder, link.connection()}) {
            if (tick == 3) {
                world.joinGroup(viewer, 1);
            }
            if (tick % 7 == 5) {
                world.setVisibility(viewer, players[3], tick % 2 == 0 ? Visibility.SHOWN : Visibility.HIDDEN);
            }
        }
    }

    /** Plays one tick. */
    long tick() {
        for (int i = 0; i < 2; i++) {
            float x = POSITION.x().get(world, players[i]);
            POSITION.set(world, players[i], x > 900 ? 0 : x + 1.5f, random.nextInt(8));
        }
        int chosen = random.nextInt(players.length);
        long player = players[chosen];
        YAW.set(world, player, random.nextInt(6));
        ORDERS.set(world, player, random.nextInt(100));
        TARGET.set(world, player, players[random.nextInt(players.length)]);
        if (BAG.size(world, player) > 1) {
            BAG.remove(world, player, BAG.first(world, player));
        }
        BAG.item().set(world, player, BAG.add(world, player), random.nextInt(100));
        if (world.tick() % 25 == 8) {
            MOTTO.set(world, players[2], "longer than a packet ".repeat(60) + world.tick());
        }
        if (random.nextInt(3) == 0) {
            shout(player);
        }
        Payload step = world.events().start(STEP);
        LOUDNESS.set(step, chosen);
        world.events().sendToViewers(players[0], step);
        if (random.nextInt(8) == 0 && chosen > 0) {
            world.despawn(player);
            respawn(chosen);
        }
        return commit();
    }

    void shout(long player) {
        Payload shout = world.events().start(SHOUT);
        WORDS.set(shout, "höh " + world.tick());
        AT.set(shout, players[0]);
        world.events().sendToViewers(player, shout);
    }

    long commit() {
        long tick = world.commit();
        link.step();
        live.endTick(tick, link.replica());
        return tick;
    }

    @Override
    public void close() {
        link.replica().close();
        world.close();
    }

    private void respawn(int index) {
        players[index] = world.spawn(PLAYER);
        world.setGroup(players[index], index % 2);
    }
}
