package io.shadowring.bench.simulate;

import io.shadowring.layout.RepLayout;
import io.shadowring.layout.Schema;
import io.shadowring.replica.ReplicaConfig;
import io.shadowring.server.WorldConfig;
import java.util.StringJoiner;

/**
 * All that is settled before a match starts.
 *
 * @param actors about how many actors it has
 * @param clients how many it starts with
 * @param ticks for how long it is played before it is left to settle
 * @param twinned whether it is played twice, with different secrets
 * @param crowded whether it is of many actors that mostly move, whose lost packets are repaired without cursors
 */
record Setup(
        Schema schema,
        WorldConfig world,
        ReplicaConfig replica,
        int actors,
        int clients,
        int ticks,
        boolean twinned,
        boolean crowded) {
    /** The most clients in a whole match, so that a set of them is an int. */
    static final int MOST_CLIENTS = 31;

    static Setup draw(Dice dice) {
        int size = dice.below(4000);
        int actors = dice.between(1, 5);
        int ticks = dice.between(4, 24);
        if (size < 2) {
            actors = dice.of(300, 1100);
        } else if (size < 30) {
            actors = dice.between(60, 140);
            ticks = dice.between(15, 50);
        } else if (size < 130) {
            ticks = dice.between(100, 300);
        } else if (size < 300) {
            actors = dice.between(10, 30);
        } else if (size < 600) {
            ticks = dice.between(30, 90);
        }
        boolean crowded = size >= 600 && size < 640;
        if (crowded) {
            actors = dice.between(45, 59);
            ticks = dice.between(80, 99);
        }
        int packetSize = crowded ? 128 : dice.of(128, 128, dice.between(129, 400), 1200);
        Schema schema = new Schemas(dice, packetSize, crowded).schema(actors);
        ReplicaConfig replica =
                ReplicaConfig.defaults().withPacketSize(packetSize).withEventQueueSize(dice.of(1, 3, 32));
        return new Setup(
                schema,
                world(dice, actors, packetSize, crowded),
                replica,
                actors,
                dice.of(1, 1, 2, 2, 3),
                ticks,
                dice.oneIn(4),
                crowded);
    }

    /** A budget for a connection. */
    static int budget(Dice dice, int packetSize) {
        return dice.of(packetSize, packetSize * dice.between(2, 6) / 2, 65_536, WorldConfig.UNLIMITED);
    }

    /** The longest send interval of any layout. */
    int longestInterval() {
        return schema.layouts().stream().mapToInt(RepLayout::sendInterval).max().orElseThrow();
    }

    @Override
    public String toString() {
        StringJoiner text = new StringJoiner("\n");
        for (RepLayout layout : schema.layouts()) {
            text.add("layout " + layout + " " + layout.relevance() + " sendInterval=" + layout.sendInterval());
            layout.cmds().forEach(cmd -> text.add("  " + cmd));
        }
        return text.add("events " + schema.events())
                .add("packetSize=" + world.packetSize() + " historyDepth=" + world.historyDepth() + " bytesPerTick="
                        + world.bytesPerTick() + " joinBytesPerTick=" + world.joinBytesPerTick() + " eventQueueSize="
                        + world.eventQueueSize() + " maxLingeringActors=" + world.maxLingeringActors())
                .add("cellSize=" + world.cellSize() + " viewCells=" + world.viewCells() + " hysteresis="
                        + world.hysteresis() + " initialTick=" + world.initialTick() + " firstGeneration="
                        + world.firstGeneration())
                .toString();
    }

    private static WorldConfig world(Dice dice, int actors, int packetSize, boolean crowded) {
        long limit = dice.ofLongs(1L << 7, 1L << 14, 1L << 16, 1L << 24, 1L << 31, 1L << 32, 1L << 61);
        return WorldConfig.builder()
                .maxActors(actors + dice.of(0, 1, actors))
                .maxConnections(MOST_CLIENTS)
                .packetSize(packetSize)
                .historyDepth(dice.of(2, 2, 3, 4, 8, 64))
                .bytesPerTick(crowded ? dice.of(12, 20, 500) * packetSize : budget(dice, packetSize))
                .joinBytesPerTick(
                        dice.of(actors > 100 || crowded ? 100 : 1, 100, WorldConfig.UNLIMITED, WorldConfig.UNLIMITED))
                .timeoutTicks(dice.of(5, 300))
                .cellSize(dice.of(4, 8))
                .viewCells(dice.of(0, 1, 1, 2))
                .hysteresis(dice.of(0, 1, 4) / 8.0)
                .eventQueueSize(dice.of(1, 3, 32, 32, 32, actors > 10 ? 512 : 64))
                .clientEventsPerTick(dice.of(1, 2, 16))
                .maxLingeringActors(dice.of(0, 1, 16, 16, 16))
                .initialTick(dice.oneIn(2) ? 0 : limit - dice.below(20))
                .firstGeneration(dice.of(1, 1, 0, -1, -2, Integer.MAX_VALUE))
                .build();
    }
}
