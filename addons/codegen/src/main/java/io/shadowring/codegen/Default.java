package io.shadowring.codegen;

import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Target;

/**
 * The value that a property starts with: a decimal number, {@code true} or {@code false}, the name of an enum constant,
 * text, or bytes in hex. A vector takes one value or one for each axis.
 */
@Documented
@Target(ElementType.METHOD)
public @interface Default {
    String[] value();
}
