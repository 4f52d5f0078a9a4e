package io.shadowring.bench.simulate;

import java.util.List;
import java.util.SplittableRandom;

/** A seeded stream of choices. */
final class Dice {
    /** For {@link #oneIn}. */
    static final int NEVER = 0;

    private final SplittableRandom random;

    Dice(long seed) {
        random = new SplittableRandom(seed);
    }

    /** A stream whose use leaves this one alone. */
    Dice fork() {
        return new Dice(bits());
    }

    long bits() {
        return random.nextLong();
    }

    int below(int bound) {
        return random.nextInt(bound);
    }

    /** Both ends are included. */
    int between(int min, int max) {
        return min + below(max - min + 1);
    }

    /** Both ends are included. */
    long betweenLongs(long min, long max) {
        if (max < Long.MAX_VALUE) {
            return random.nextLong(min, max + 1);
        }
        return Math.max(min, bits());
    }

    boolean oneIn(int times) {
        return times != NEVER && below(times) == 0;
    }

    boolean percent(int chance) {
        return below(100) < chance;
    }

    int of(int... choices) {
        return choices[below(choices.length)];
    }

    long ofLongs(long... choices) {
        return choices[below(choices.length)];
    }

    <T> T pick(List<T> choices) {
        return choices.get(below(choices.size()));
    }
}
