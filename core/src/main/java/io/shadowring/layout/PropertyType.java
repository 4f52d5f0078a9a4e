package io.shadowring.layout;

import java.util.function.BiFunction;

/**
 * The type of a property, from {@link Types}. One type may be declared any number of times, in any layouts.
 *
 * @param <P> the handle that declaring it returns
 */
public sealed class PropertyType<P> permits ValueType {
    private final BiFunction<Draft, String, P> declaration;

    PropertyType(BiFunction<Draft, String, P> declaration) {
        this.declaration = declaration;
    }

    final P declare(Draft draft, String path) {
        return declaration.apply(draft, path);
    }
}
