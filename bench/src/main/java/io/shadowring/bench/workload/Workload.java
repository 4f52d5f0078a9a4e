package io.shadowring.bench.workload;

import java.util.Locale;

/** The standard workloads. In all but {@link #IDLE}, each tick moves 10% of the actors and hurts 1%. */
public enum Workload {
    /** Everyone sees everything over a perfect link. */
    ARENA(10_000, 100, 0, 0, 1),
    /** Each client sees its own fixed tenth of the actors. */
    INTEREST(10_000, 100, 0, 0, 1),
    /** {@link #ARENA} with loss and a spread of round trips. */
    LOSSY(10_000, 100, 0, 0.05, 8),
    /** Nothing changes. */
    IDLE(100_000, 100, 0, 0, 1),
    /** {@link #ARENA} with actors replaced all the time. */
    CHURN(10_000, 100, 0.01, 0, 1),
    /** A large map on which moving viewers see their surroundings, within a byte budget. */
    MMO(100_000, 1_000, 0.001, 0.02, 6);

    private final int actors;
    private final int clients;
    private final double replacedShare;
    private final double loss;
    private final int longestRoundTrip;

    Workload(int actors, int clients, double replacedShare, double loss, int longestRoundTrip) {
        this.actors = actors;
        this.clients = clients;
        this.replacedShare = replacedShare;
        this.loss = loss;
        this.longestRoundTrip = longestRoundTrip;
    }

    /** This workload at its standard size. */
    public Scenario standard() {
        return new Scenario(this, actors, clients, Scenario.DEFAULT_SEED);
    }

    /** The chance that a packet is lost, each way. */
    public double loss() {
        return loss;
    }

    /** A client's round trip in ticks; 1 means acknowledged before the next tick. */
    public int roundTrip(int client) {
        return 1 + client % longestRoundTrip;
    }

    /** Whether a change may wait for a later tick than the one that commits it. */
    public boolean mayDefer() {
        return this == MMO;
    }

    double replacedShare() {
        return replacedShare;
    }

    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT);
    }
}
