package io.shadowring.bench.measure;

/** The figures that the engine and its peers have in common. Times are medians, and decoding is one client's tick. */
public record Score(double tickMicros, double decodeMicros, double bytesPerClientTick, long mismatches) {}
