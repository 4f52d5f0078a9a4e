package io.shadowring.codegen;

/** Declares a rotation, kept as its three smallest components. See {@link Bits}. */
public interface Quaternion {}
