package io.shadowring.bench.workload;

/** A workload at a size, with the seed of its random choices. */
public record Scenario(Workload workload, int actors, int clients, long seed) {
    public static final long DEFAULT_SEED = 1;

    public Scenario sized(int newActors, int newClients) {
        return new Scenario(workload, newActors, newClients, seed);
    }
}
