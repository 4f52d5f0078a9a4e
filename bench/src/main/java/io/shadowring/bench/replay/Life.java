package io.shadowring.bench.replay;

import java.util.Arrays;

/** Which id of the trace an actor stands for, and in which steps. */
final class Life {
    final long actor;
    final int copy;
    final int entity;

    /** For each client, the earliest step that it may show the actor as of. It only rises. */
    final int[] earliestSteps;

    int lastStep = Integer.MAX_VALUE;

    Life(long actor, int copy, int entity, int firstStep, int clients) {
        this.actor = actor;
        this.copy = copy;
        this.entity = entity;
        earliestSteps = new int[clients];
        Arrays.fill(earliestSteps, firstStep);
    }
}
