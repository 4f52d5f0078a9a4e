package io.shadowring.bench.simulate;

/**
 * A match that failed a check.
 *
 * @param seed plays the same match again
 * @param steps how far it got, as a measure of how long its trace is
 */
public record Failure(long seed, Check check, String problem, long steps) {}
