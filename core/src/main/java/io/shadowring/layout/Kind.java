package io.shadowring.layout;

/** What a {@link Cmd} holds, and so what its {@link ActorReader#bits bits} mean. Stored schemas keep the ordinal. */
public enum Kind {
    /** 0 or 1. */
    BOOLEAN,
    /** The value itself. */
    INTEGER,
    /** An index into {@link Cmd#labels()}. */
    ENUM,
    /** A whole number of {@link Cmd#step() steps}. */
    QUANTISED,
    /** {@link Float#floatToRawIntBits}, sign-extended. */
    FLOAT,
    /** {@link Double#doubleToRawLongBits}. */
    DOUBLE,
    /** An actor's handle. */
    REFERENCE,
    /** UTF-8 text of at most {@link Cmd#max()} bytes. */
    STRING,
    /** At most {@link Cmd#max()} bytes. */
    BYTES,
    /** At most {@link Cmd#max()} items, named by index. */
    ARRAY,
    /** At most {@link Cmd#max()} items, named by stable ids. */
    KEYED;

    /** Whether the bits are a bounded whole number. */
    public boolean isWhole() {
        return this == BOOLEAN || this == INTEGER || this == ENUM || this == QUANTISED;
    }

    /** Whether the value is a run of bytes. */
    public boolean isBytes() {
        return this == STRING || this == BYTES;
    }

    /** Whether the value is a collection of items. */
    public boolean isCollection() {
        return this == ARRAY || this == KEYED;
    }

    /** Whether the value fits in a long. */
    public boolean isScalar() {
        return !isBytes() && !isCollection();
    }
}
