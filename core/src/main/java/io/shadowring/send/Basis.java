package io.shadowring.send;

/** What a record may take for granted of its client. Each is reused by its owner. */
final class Basis {
    /** The commit that the record shows. */
    long tick = -1;
    /** The client holds the actor as of this tick or a later one, or it is {@link Cursors#NO_BASELINE}. */
    long baseline;
    /** The baseline's age if the client holds that very state, so that whole numbers can be differences; otherwise 0. */
    int lag;
    /** The ticks from the baseline back to another state that the client holds, or 0. */
    int span;

    Basis set(long newTick, long newBaseline, int newLag, int newSpan) {
        tick = newTick;
        baseline = newBaseline;
        lag = newLag;
        span = newSpan;
        return this;
    }

    void copyFrom(Basis other) {
        set(other.tick, other.baseline, other.lag, other.span);
    }

    boolean isSame(Basis other) {
        return tick == other.tick && baseline == other.baseline && lag == other.lag && span == other.span;
    }
}
