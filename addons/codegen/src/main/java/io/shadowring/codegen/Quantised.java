package io.shadowring.codegen;

import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Target;

/**
 * Rounds a float, a double or a vector to multiples of a step, within a range. Without it they are kept bit for bit.
 * For a vector, each member takes one value or one for each axis.
 */
@Documented
@Target(ElementType.METHOD)
public @interface Quantised {
    double[] min();

    double[] max();

    double[] step();
}
