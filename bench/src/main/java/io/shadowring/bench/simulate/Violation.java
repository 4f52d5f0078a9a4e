package io.shadowring.bench.simulate;

/** Ends a match that has failed a check. */
final class Violation extends RuntimeException {
    private static final long serialVersionUID = 1;

    final Check check;
    final String problem;

    Violation(Check check, String problem) {
        super(problem, null, false, false);
        this.check = check;
        this.problem = problem;
    }
}
