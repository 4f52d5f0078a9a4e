package io.shadowring.codegen;

import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Target;

/** The most items in a {@code List} or a {@link Keyed}. */
@Documented
@Target(ElementType.METHOD)
public @interface MaxItems {
    int value();
}
