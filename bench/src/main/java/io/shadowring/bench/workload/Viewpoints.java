package io.shadowring.bench.workload;

import java.util.SplittableRandom;

/** Where each client of {@link Workload#MMO} looks from. Each walks a straight line and turns back at the map's edge. */
public final class Viewpoints {
    /** A view reaches this many cells beyond the viewer's own. */
    public static final int RADIUS = 2;

    /** Gives about 500 actors to a view at {@link Script#DENSITY}, counting the views that the edge cuts. */
    public static final double CELL_SIZE = 45.5;

    private static final float STEP = 0.5f;

    private final SplittableRandom random;
    private final float mapSide;
    private final float[] positions;
    private final float[] velocities;

    public Viewpoints(Script script) {
        random = new SplittableRandom(script.scenario().seed()).split();
        mapSide = script.mapSide();
        positions = new float[2 * script.scenario().clients()];
        velocities = new float[positions.length];
        for (int client = 0; client < script.scenario().clients(); client++) {
            teleport(client);
            double heading = random.nextDouble(2 * Math.PI);
            velocities[2 * client] = STEP * (float) Math.cos(heading);
            velocities[2 * client + 1] = STEP * (float) Math.sin(heading);
        }
    }

    public void advance() {
        for (int i = 0; i < positions.length; i++) {
            float next = positions[i] + velocities[i];
            velocities[i] = next < 0 || next >= mapSide ? -velocities[i] : velocities[i];
            positions[i] += velocities[i];
        }
    }

    /** Moves a client to a random place. */
    public void teleport(int client) {
        positions[2 * client] = random.nextFloat(mapSide);
        positions[2 * client + 1] = random.nextFloat(mapSide);
    }

    /** How many cells away an actor is, along the axis on which it is farther. */
    public double cellsTo(int client, ActorTable state, int actor) {
        float across = Math.abs(state.real(actor, Field.X) - x(client));
        return Math.max(across, Math.abs(state.real(actor, Field.Y) - y(client))) / CELL_SIZE;
    }

    public float x(int client) {
        return positions[2 * client];
    }

    public float y(int client) {
        return positions[2 * client + 1];
    }
}
