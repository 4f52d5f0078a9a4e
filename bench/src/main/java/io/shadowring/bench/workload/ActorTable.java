package io.shadowring.bench.workload;

import java.util.Arrays;

/** Standard actors on the heap, a row of sixteen ints each. Floats are kept as their bits. */
public final class ActorTable {
    private final int[] cells;

    public ActorTable(int actors) {
        cells = new int[actors * Field.COUNT];
    }

    /** An int or byte field's value, or a float field's bits. */
    public int bits(int actor, Field field) {
        return cells[actor * Field.COUNT + field.index()];
    }

    public float real(int actor, Field field) {
        return Float.intBitsToFloat(bits(actor, field));
    }

    public void putBits(int actor, Field field, int bits) {
        cells[actor * Field.COUNT + field.index()] = bits;
    }

    public void putReal(int actor, Field field, float value) {
        putBits(actor, field, Float.floatToRawIntBits(value));
    }

    public void move(int actor, float x, float y, float z, float yaw) {
        putReal(actor, Field.X, x);
        putReal(actor, Field.Y, y);
        putReal(actor, Field.Z, z);
        putReal(actor, Field.YAW, yaw);
    }

    public boolean sameActor(int actor, ActorTable other) {
        int from = actor * Field.COUNT;
        return Arrays.equals(cells, from, from + Field.COUNT, other.cells, from, from + Field.COUNT);
    }
}
