package io.shadowring.codegen.processor;

import static javax.lang.model.element.Modifier.PUBLIC;

import com.palantir.javapoet.CodeBlock;
import com.palantir.javapoet.MethodSpec;
import com.palantir.javapoet.ParameterSpec;
import com.palantir.javapoet.TypeName;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * How a flyweight reaches a value.
 *
 * @param handle the expression for its handle
 * @param keys the parameters that its accessors start with, one for each array or collection around it
 * @param item the expression for the item that it is in, if it can be in one
 */
record Place(
        CodeBlock handle,
        List<ParameterSpec> keys,
        @Nullable String item) {
    Place element() {
        ParameterSpec index = numbered(ParameterSpec.builder(int.class, "index").build());
        return new Place(CodeBlock.of("$L.get($N)", handle, index), with(index), item);
    }

    Place itemOf(Type.Items collection) {
        ParameterSpec key = numbered(collection.key());
        return new Place(CodeBlock.of("$L.item()", handle), with(key), key.name());
    }

    /** The arguments that name the row to a handle. */
    String row() {
        return item == null ? "actor" : "actor, " + item;
    }

    /** Starts an accessor. */
    MethodSpec.Builder method(String name, TypeName result) {
        return MethodSpec.methodBuilder(name)
                .addModifiers(PUBLIC)
                .returns(result)
                .addParameters(keys);
    }

    private ParameterSpec numbered(ParameterSpec key) {
        return keys.isEmpty()
                ? key
                : ParameterSpec.builder(key.type(), key.name() + (keys.size() + 1))
                        .build();
    }

    private List<ParameterSpec> with(ParameterSpec key) {
        return Stream.concat(keys.stream(), Stream.of(key)).toList();
    }
}
