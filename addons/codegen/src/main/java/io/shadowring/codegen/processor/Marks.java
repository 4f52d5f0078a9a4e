package io.shadowring.codegen.processor;

import io.shadowring.codegen.Bits;
import io.shadowring.codegen.Default;
import io.shadowring.codegen.Length;
import io.shadowring.codegen.MaxBytes;
import io.shadowring.codegen.MaxItems;
import io.shadowring.codegen.Quantised;
import io.shadowring.codegen.Range;
import io.shadowring.codegen.VisibleTo;
import java.lang.annotation.Annotation;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import javax.lang.model.element.ExecutableElement;

/** The annotations on one method. It notes which were asked for, so that none is silently ignored. */
final class Marks {
    static final List<Class<? extends Annotation>> ALL = List.of(
            Range.class,
            Quantised.class,
            Default.class,
            VisibleTo.class,
            Bits.class,
            MaxBytes.class,
            MaxItems.class,
            Length.class);

    private final ExecutableElement method;
    private final Set<Class<?>> taken = new HashSet<>();
    private int dimensions;

    Marks(ExecutableElement method) {
        this.method = method;
    }

    <A extends Annotation> Optional<A> take(Class<A> annotation) {
        taken.add(annotation);
        return Optional.ofNullable(method.getAnnotation(annotation));
    }

    <A extends Annotation> A require(Class<A> annotation, String what) {
        return take(annotation).orElseThrow(() -> new Mistake(what + " needs @" + annotation.getSimpleName()));
    }

    /** The length of the next dimension of a fixed array. */
    int nextLength() {
        int[] lengths = require(Length.class, "a fixed array").value();
        if (dimensions == lengths.length) {
            throw wrongDimensions();
        }
        return lengths[dimensions++];
    }

    void requireAllTaken() {
        for (Class<? extends Annotation> annotation : ALL) {
            if (method.getAnnotation(annotation) != null && !taken.contains(annotation)) {
                throw new Mistake("@" + annotation.getSimpleName() + " does not apply to " + method.getReturnType()
                        + (annotation == Range.class ? "; it is for integers, and @Quantised for floats" : ""));
            }
        }
        if (take(Length.class)
                .filter(length -> length.value().length != dimensions)
                .isPresent()) {
            throw wrongDimensions();
        }
    }

    private static Mistake wrongDimensions() {
        return new Mistake("@Length needs one length for each dimension");
    }
}
