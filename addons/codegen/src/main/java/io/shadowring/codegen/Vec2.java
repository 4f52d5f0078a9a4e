package io.shadowring.codegen;

/** Declares two floats, x and y. */
public interface Vec2 {}
