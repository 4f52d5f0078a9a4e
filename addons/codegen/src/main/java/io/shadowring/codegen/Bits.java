package io.shadowring.codegen;

import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Target;

/** The precision of an {@link Angle} (16 without it), or of each part of a {@link Quaternion} (12). At most 24. */
@Documented
@Target(ElementType.METHOD)
public @interface Bits {
    int value();
}
