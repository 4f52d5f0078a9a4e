package io.shadowring.codegen;

/** Declares a direction, read and written as a float in radians. See {@link Bits}. */
public interface Angle {}
