package io.shadowring.codegen;

import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Target;

/** The length of a fixed array, one for each dimension, outermost first. */
@Documented
@Target(ElementType.METHOD)
public @interface Length {
    int[] value();
}
