package io.shadowring.bench.measure;

import java.util.Map;

/**
 * A finished run of the engine.
 *
 * @param offHeapBytes the most that the server held, connections included
 * @param deferred how often a change was put off to a later tick
 * @param propertyBytes bytes per client per tick by property, or nothing if they were not counted
 */
public record Outcome(
        Figures figures, long offHeapBytes, long deferred, Mismatches mismatches, Map<String, Double> propertyBytes) {

    public Score score() {
        return new Score(
                figures.tick().medianMicros(),
                figures.decode().medianMicros(),
                figures.bytes().mean(),
                mismatches.count());
    }
}
