package io.shadowring.bench.workload;

import java.util.BitSet;
import java.util.SplittableRandom;

/**
 * A scenario's writes, one tick at a time. Equal scenarios give equal writes. {@link #advance()} makes a tick's random
 * choices, so it belongs outside the timer; it allocates nothing.
 *
 * <p>Actors are numbered from 0, and a replacement takes its forerunner's number. A tick applies its replacements, then
 * its moves, then its hurts, each in rising order of actor as a game's own loop would.
 */
public final class Script {
    /** The map has this many actors to the square unit at every size. */
    public static final double DENSITY = 0.01;

    private static final double MOVED_SHARE = 0.1;
    private static final double HURT_SHARE = 0.01;
    private static final double VISIBLE_SHARE = 0.1;
    private static final float LONGEST_MOVE = 0.5f;
    private static final float MAP_HEIGHT = 50;
    private static final int FULL_HEALTH = 100;
    private static final int FLOATS_PER_MOVE = 4;

    private final Scenario scenario;
    private final SplittableRandom random;
    private final ActorTable state;
    private final float mapSide;
    private final BitSet drawn;
    private final BitSet[] views;
    private final int[] replaced;
    private final int[] moved;
    private final float[] moves;
    private final int[] hurt;
    private final int[] healths;

    public Script(Scenario scenario) {
        this.scenario = scenario;
        int actors = scenario.actors();
        boolean idle = scenario.workload() == Workload.IDLE;
        random = new SplittableRandom(scenario.seed());
        state = new ActorTable(actors);
        mapSide = (float) Math.sqrt(actors / DENSITY);
        drawn = new BitSet(actors);
        replaced = new int[share(scenario.workload().replacedShare())];
        moved = new int[share(idle ? 0 : MOVED_SHARE)];
        moves = new float[moved.length * FLOATS_PER_MOVE];
        hurt = new int[share(idle ? 0 : HURT_SHARE)];
        healths = new int[hurt.length];
        for (int actor = 0; actor < actors; actor++) {
            invent(actor);
        }
        views = new BitSet[scenario.workload() == Workload.INTEREST ? scenario.clients() : 0];
        for (int client = 0; client < views.length; client++) {
            draw(new int[share(VISIBLE_SHARE)]);
            views[client] = (BitSet) drawn.clone();
        }
    }

    /** Chooses the next tick's writes and applies them to {@link #state()}. */
    public void advance() {
        draw(replaced);
        for (int actor : replaced) {
            invent(actor);
        }
        draw(moved);
        for (int i = 0; i < moved.length; i++) {
            int actor = moved[i];
            moves[i * FLOATS_PER_MOVE] = nudge(actor, Field.X, mapSide);
            moves[i * FLOATS_PER_MOVE + 1] = nudge(actor, Field.Y, mapSide);
            moves[i * FLOATS_PER_MOVE + 2] = nudge(actor, Field.Z, MAP_HEIGHT);
            state.putReal(actor, Field.YAW, random.nextFloat(360));
            moves[i * FLOATS_PER_MOVE + 3] = state.real(actor, Field.YAW);
        }
        draw(hurt);
        for (int i = 0; i < hurt.length; i++) {
            int damage = random.nextInt(1, FULL_HEALTH);
            healths[i] = 1 + Math.floorMod(state.bits(hurt[i], Field.HEALTH) - 1 - damage, FULL_HEALTH);
            state.putBits(hurt[i], Field.HEALTH, healths[i]);
        }
    }

    public Scenario scenario() {
        return scenario;
    }

    /** Every actor's values once this tick's writes are done: what an exact client ends up with. */
    public ActorTable state() {
        return state;
    }

    public float mapSide() {
        return mapSide;
    }

    /** Whether each client has a fixed view of its own, as given by {@link #sees}. */
    public boolean hasViews() {
        return views.length > 0;
    }

    public boolean sees(int client, int actor) {
        return views.length == 0 || views[client].get(actor);
    }

    public int replacements() {
        return replaced.length;
    }

    public int replaced(int i) {
        return replaced[i];
    }

    public int moves() {
        return moved.length;
    }

    public int moved(int i) {
        return moved[i];
    }

    public float x(int i) {
        return moves[i * FLOATS_PER_MOVE];
    }

    public float y(int i) {
        return moves[i * FLOATS_PER_MOVE + 1];
    }

    public float z(int i) {
        return moves[i * FLOATS_PER_MOVE + 2];
    }

    public float yaw(int i) {
        return moves[i * FLOATS_PER_MOVE + 3];
    }

    public int hurts() {
        return hurt.length;
    }

    public int hurt(int i) {
        return hurt[i];
    }

    public int health(int i) {
        return healths[i];
    }

    /** Rounds up, so that a small world still does some of everything. */
    private int share(double share) {
        return (int) Math.ceil(scenario.actors() * share - 1e-9);
    }

    private void draw(int[] actors) {
        drawn.clear();
        for (int count = 0; count < actors.length; ) {
            int actor = random.nextInt(scenario.actors());
            count += drawn.get(actor) ? 0 : 1;
            drawn.set(actor);
        }
        for (int i = 0, actor = -1; i < actors.length; i++) {
            actor = drawn.nextSetBit(actor + 1);
            actors[i] = actor;
        }
    }

    private float nudge(int actor, Field axis, float limit) {
        float from = state.real(actor, axis);
        float step = random.nextFloat(-LONGEST_MOVE, LONGEST_MOVE);
        float to = from + step < 0 || from + step >= limit ? from - step : from + step;
        state.putReal(actor, axis, to);
        return to;
    }

    private void invent(int actor) {
        state.putReal(actor, Field.X, random.nextFloat(mapSide));
        state.putReal(actor, Field.Y, random.nextFloat(mapSide));
        state.putReal(actor, Field.Z, random.nextFloat(MAP_HEIGHT));
        state.putReal(actor, Field.VX, random.nextFloat(-5, 5));
        state.putReal(actor, Field.VY, random.nextFloat(-5, 5));
        state.putReal(actor, Field.VZ, random.nextFloat(-5, 5));
        state.putReal(actor, Field.YAW, random.nextFloat(360));
        state.putReal(actor, Field.PITCH, random.nextFloat(-90, 90));
        state.putBits(actor, Field.HEALTH, FULL_HEALTH);
        state.putBits(actor, Field.ARMOR, random.nextInt(101));
        state.putBits(actor, Field.AMMO, random.nextInt(201));
        state.putBits(actor, Field.FLAGS, random.nextInt(1 << 16));
        state.putBits(actor, Field.SCORE, random.nextInt(10_000));
        state.putBits(actor, Field.OWNER_ID, random.nextInt(1_000));
        state.putBits(actor, Field.STATE, random.nextInt(8));
        state.putBits(actor, Field.TEAM, random.nextInt(4));
    }
}
