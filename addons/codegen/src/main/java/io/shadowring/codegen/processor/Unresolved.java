package io.shadowring.codegen.processor;

/** The source names something that does not exist, though another processor may yet write it. */
final class Unresolved extends RuntimeException {
    private static final long serialVersionUID = 1;

    Unresolved() {
        super(null, null, false, false);
    }
}
