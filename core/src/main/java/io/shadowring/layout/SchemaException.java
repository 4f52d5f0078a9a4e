package io.shadowring.layout;

import java.util.List;

/** A layout or schema is invalid, or differs from the other side's. It carries every problem found. */
public final class SchemaException extends IllegalArgumentException {
    private static final long serialVersionUID = 1;

    private final String[] problems;

    /** An exception with at least one problem. */
    public SchemaException(List<String> problems) {
        super(String.join("; ", problems));
        this.problems = problems.toArray(String[]::new);
    }

    /** Each problem, starting with the layout and property that it is about. */
    public List<String> problems() {
        return List.of(problems);
    }
}
