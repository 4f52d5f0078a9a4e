package io.shadowring.codegen;

import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Target;

/** The values of an integer, both ends included. Without it, they are those of its Java type. */
@Documented
@Target(ElementType.METHOD)
public @interface Range {
    long min();

    long max();
}
