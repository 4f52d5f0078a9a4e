package io.shadowring.codegen;

/** Declares a reference, read and written as the handle of an actor, or {@code NO_ACTOR}. */
public interface Reference {}
