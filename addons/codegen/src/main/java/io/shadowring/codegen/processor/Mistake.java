package io.shadowring.codegen.processor;

/** Something wrong in the user's source. Whoever catches it knows the line. */
final class Mistake extends RuntimeException {
    private static final long serialVersionUID = 1;

    Mistake(String problem) {
        super(problem, null, false, false);
    }
}
