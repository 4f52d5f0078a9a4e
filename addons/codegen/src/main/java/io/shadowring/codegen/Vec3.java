package io.shadowring.codegen;

/** Declares three floats, x, y and z. */
public interface Vec3 {}
