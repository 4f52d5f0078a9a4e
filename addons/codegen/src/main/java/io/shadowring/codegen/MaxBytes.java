package io.shadowring.codegen;

import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Target;

/** The most bytes of UTF-8 in a {@code String}. On a {@code byte[]} it declares a byte string, not a fixed array. */
@Documented
@Target(ElementType.METHOD)
public @interface MaxBytes {
    int value();
}
