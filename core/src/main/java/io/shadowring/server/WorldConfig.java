package io.shadowring.server;

import io.shadowring.wire.Packets;

/** The settings of a world. Immutable; each is described on its {@link Builder} method. */
public final class WorldConfig {
    /** A budget that never puts anything off. */
    public static final int UNLIMITED = Integer.MAX_VALUE;
    /** The highest {@link Builder#maxActors}. */
    public static final int MOST_ACTORS = 8_000_000;

    private final int maxActors;
    private final int maxConnections;
    private final int packetSize;
    private final int historyDepth;
    private final int bytesPerTick;
    private final int joinBytesPerTick;
    private final int timeoutTicks;
    private final double cellSize;
    private final int viewCells;
    private final double hysteresis;
    private final int eventQueueSize;
    private final int clientEventsPerTick;
    private final int maxLingeringActors;
    private final long initialTick;
    private final int firstGeneration;

    private WorldConfig(Builder builder) {
        maxActors = builder.maxActors;
        maxConnections = builder.maxConnections;
        packetSize = builder.packetSize;
        historyDepth = builder.historyDepth;
        bytesPerTick = builder.bytesPerTick;
        joinBytesPerTick = builder.joinBytesPerTick;
        timeoutTicks = builder.timeoutTicks;
        cellSize = builder.cellSize;
        viewCells = builder.viewCells;
        hysteresis = builder.hysteresis;
        eventQueueSize = builder.eventQueueSize;
        clientEventsPerTick = builder.clientEventsPerTick;
        maxLingeringActors = builder.maxLingeringActors;
        initialTick = builder.initialTick;
        firstGeneration = builder.firstGeneration;
    }

    public static WorldConfig defaults() {
        return builder().build();
    }

    public static Builder builder() {
        return new Builder();
    }

    public int maxActors() {
        return maxActors;
    }

    public int maxConnections() {
        return maxConnections;
    }

    public int packetSize() {
        return packetSize;
    }

    public int historyDepth() {
        return historyDepth;
    }

    public int bytesPerTick() {
        return bytesPerTick;
    }

    public int joinBytesPerTick() {
        return joinBytesPerTick;
    }

    public int timeoutTicks() {
        return timeoutTicks;
    }

    public double cellSize() {
        return cellSize;
    }

    public int viewCells() {
        return viewCells;
    }

    public double hysteresis() {
        return hysteresis;
    }

    public int eventQueueSize() {
        return eventQueueSize;
    }

    public int clientEventsPerTick() {
        return clientEventsPerTick;
    }

    public int maxLingeringActors() {
        return maxLingeringActors;
    }

    public long initialTick() {
        return initialTick;
    }

    public int firstGeneration() {
        return firstGeneration;
    }

    /** A builder that starts from these settings. */
    public Builder toBuilder() {
        return builder()
                .maxActors(maxActors)
                .maxConnections(maxConnections)
                .packetSize(packetSize)
                .historyDepth(historyDepth)
                .bytesPerTick(bytesPerTick)
                .joinBytesPerTick(joinBytesPerTick)
                .timeoutTicks(timeoutTicks)
                .cellSize(cellSize)
                .viewCells(viewCells)
                .hysteresis(hysteresis)
                .eventQueueSize(eventQueueSize)
                .clientEventsPerTick(clientEventsPerTick)
                .maxLingeringActors(maxLingeringActors)
                .initialTick(initialTick)
                .firstGeneration(firstGeneration);
    }

    static int checkedInterval(int ticks) {
        return Builder.within("the send interval", ticks, 1, Integer.MAX_VALUE);
    }

    int checkedBudget(int bytes) {
        return Builder.within("bytesPerTick", bytes, packetSize, UNLIMITED);
    }

    /** Collects settings. A value out of range throws {@link IllegalArgumentException} at once. */
    public static final class Builder {
        private int maxActors = 16_384;
        private int maxConnections = 1024;
        private int packetSize = 1200;
        private int historyDepth = 64;
        private int bytesPerTick = 65_536;
        private int joinBytesPerTick = 12_288;
        private int timeoutTicks = 300;
        private double cellSize = 64;
        private int viewCells = 2;
        private double hysteresis = 0.125;
        private int eventQueueSize = 512;
        private int clientEventsPerTick = 16;
        private int maxLingeringActors = 1024;
        private long initialTick = 0;
        private int firstGeneration = 1;

        private Builder() {}

        /** The most actors at once, counting those despawned since the last commit. By default 16,384. */
        public Builder maxActors(int value) {
            maxActors = within("maxActors", value, 1, MOST_ACTORS);
            return this;
        }

        /** The most connections at once, counting those closed since the last commit. By default 1024. */
        public Builder maxConnections(int value) {
            maxConnections = within("maxConnections", value, 1, 1 << 20);
            return this;
        }

        /** The most bytes in a packet, headers included. By default 1200. */
        public Builder packetSize(int value) {
            packetSize = Packets.checkedPacketSize(value);
            return this;
        }

        /** The changelists kept for each actor before the oldest merge. By default 64. */
        public Builder historyDepth(int value) {
            historyDepth = within("historyDepth", value, 2, 4096);
            return this;
        }

        /**
         * The budget of a new connection: the most bytes it is sent in a tick, at least one packet, or {@link
         * WorldConfig#UNLIMITED}. By default 65,536.
         */
        public Builder bytesPerTick(int value) {
            bytesPerTick = within("bytesPerTick", value, Packets.MIN_PACKET_BYTES, UNLIMITED);
            return this;
        }

        /**
         * How much of its budget a joiner may spend in a tick on the actors that were there before it. By default
         * 12,288.
         */
        public Builder joinBytesPerTick(int value) {
            joinBytesPerTick = within("joinBytesPerTick", value, 1, UNLIMITED);
            return this;
        }

        /** The ticks of silence after which a connection is reported as timed out. By default 300. */
        public Builder timeoutTicks(int value) {
            timeoutTicks = within("timeoutTicks", value, 1, Integer.MAX_VALUE);
            return this;
        }

        /** The side of a cell of the grid, in the units of actors' positions. By default 64. */
        public Builder cellSize(double value) {
            cellSize = positive("cellSize", value, Float.MIN_NORMAL);
            return this;
        }

        /** How many cells a connection sees on each side of its own. By default 2. */
        public Builder viewCells(int value) {
            viewCells = within("viewCells", value, 0, 64);
            return this;
        }

        /**
         * How far past its edge, as a fraction of a cell, an actor or a viewpoint must go to leave a cell. By
         * default 0.125.
         */
        public Builder hysteresis(double value) {
            hysteresis = positive("hysteresis", value, 0);
            return this;
        }

        /** The reliable events, and as many unreliable ones, that may wait for one connection. By default 512. */
        public Builder eventQueueSize(int value) {
            eventQueueSize = within("eventQueueSize", value, 1, 1 << 20);
            return this;
        }

        /**
         * The most events taken from one connection in a tick. The rest wait, and the client finds its queue full.
         * By default 16.
         */
        public Builder clientEventsPerTick(int value) {
            clientEventsPerTick = within("clientEventsPerTick", value, 1, Integer.MAX_VALUE);
            return this;
        }

        /**
         * The despawned actors kept for connections that have yet to take their events. Past it, the connection
         * that has held one longest is closed. By default 1024.
         */
        public Builder maxLingeringActors(int value) {
            maxLingeringActors = within("maxLingeringActors", value, 0, 1 << 20);
            return this;
        }

        /**
         * The tick before the first commit, which is also the first sequence number of each connection. By default
         * 0.
         */
        public Builder initialTick(long value) {
            initialTick = checkedTick(value);
            return this;
        }

        /** The generation of a slot's first actor, for testing what happens when generations wrap. By default 1. */
        public Builder firstGeneration(int value) {
            firstGeneration = value;
            return this;
        }

        public WorldConfig build() {
            WorldConfig config = new WorldConfig(this);
            config.checkedBudget(bytesPerTick);
            return config;
        }

        private static int within(String name, int value, int min, int max) {
            if (value < min || value > max) {
                throw new IllegalArgumentException(name + " must be from " + min + " to " + max + ": value=" + value);
            }
            return value;
        }

        private static double positive(String name, double value, double min) {
            if (!(value >= min && value <= Float.MAX_VALUE)) {
                throw new IllegalArgumentException(
                        name + " must be a finite number of at least " + min + ": value=" + value);
            }
            return value;
        }

        private static long checkedTick(long value) {
            if (value < 0 || value > Packets.COUNTER_LIMIT / 2) {
                throw new IllegalArgumentException("initialTick must be from 0 to 2^61: value=" + value);
            }
            return value;
        }
    }
}
