package io.shadowring.bench.simulate;

import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Counts the steps of a match, and on request tells them. */
final class Log {
    private final @Nullable Consumer<String> lines;
    private long steps;

    Log(@Nullable Consumer<String> lines) {
        this.lines = lines;
    }

    void step(Supplier<String> line) {
        steps++;
        if (lines != null) {
            lines.accept(line.get());
        }
    }

    long steps() {
        return steps;
    }
}
