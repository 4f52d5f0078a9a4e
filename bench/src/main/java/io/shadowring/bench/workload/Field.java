package io.shadowring.bench.workload;

import java.util.List;

/** The sixteen properties of the standard actor: eight floats, six ints and two bytes, in that order. */
public enum Field {
    X,
    Y,
    Z,
    VX,
    VY,
    VZ,
    YAW,
    PITCH,
    HEALTH,
    ARMOR,
    AMMO,
    FLAGS,
    SCORE,
    OWNER_ID,
    STATE,
    TEAM;

    /** Every field in order, without the copy that {@code values()} makes. */
    public static final List<Field> ALL = List.of(values());

    public static final int COUNT = ALL.size();

    /** The field's place in a row. */
    @SuppressWarnings("EnumOrdinal")
    public int index() {
        return ordinal();
    }
}
