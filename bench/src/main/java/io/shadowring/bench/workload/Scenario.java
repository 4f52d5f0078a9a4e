package io.shadowring.bench.workload;

/** A workload at a size, with the seed of its random choices. */
public record Scenario(Workload workload, int actors, int clients, long seed) {
    public static final long DEFAULT_SEED = 1;

    /** About how many actors one client holds. */
    public int actorsInView() {
        return switch (workload) {
            case MMO -> Math.min(actors, 500);
            case INTEREST -> actors / 10;
            default -> actors;
        };
    }

    /** How many clients differ in what they see or in their link. Otherwise one can stand for all. */
    public int distinctClients() {
        return workload == Workload.INTEREST || workload.loss() > 0 ? clients : 1;
    }

    public Scenario sized(int newActors, int newClients) {
        return new Scenario(workload, newActors, newClients, seed);
    }
}
