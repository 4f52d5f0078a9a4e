package io.shadowring.bench.trace;

/** What a column holds, and how {@link Column#cell} encodes it. */
public enum ColumnType {
    /** 0 or 1. */
    BOOLEAN,
    /** The value itself. */
    INTEGER,
    /** The bits of a double. */
    DECIMAL,
    /** An index into {@link Column#texts()}. */
    TEXT
}
