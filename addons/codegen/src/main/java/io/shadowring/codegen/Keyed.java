package io.shadowring.codegen;

/**
 * Declares a collection whose items keep their ids. It needs {@link MaxItems}.
 *
 * @param <T> the type of an item
 */
public interface Keyed<T> {}
