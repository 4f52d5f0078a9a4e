package io.shadowring.layout;

import java.util.function.BiFunction;
import java.util.function.Function;

/**
 * The type of a single value, which can be given a default. Without one, the default is the allowed value nearest to
 * zero, or empty.
 *
 * @param <P> the handle that declaring it returns
 * @param <V> the Java type of its default
 */
public final class ValueType<P, V> extends PropertyType<P> {
    private final Spec spec;
    private final Function<Cmd, P> handle;
    private final BiFunction<Spec, V, Spec> defaulting;

    ValueType(Spec spec, Function<Cmd, P> handle, BiFunction<Spec, V, Spec> defaulting) {
        super((draft, path) -> handle.apply(draft.cmd(path, spec)));
        this.spec = spec;
        this.handle = handle;
        this.defaulting = defaulting;
    }

    /** This type with another default. */
    public ValueType<P, V> withDefault(V value) {
        return new ValueType<>(defaulting.apply(spec, value), handle, defaulting);
    }
}
