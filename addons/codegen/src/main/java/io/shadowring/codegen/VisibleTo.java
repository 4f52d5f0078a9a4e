package io.shadowring.codegen;

import io.shadowring.layout.Audience;
import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Target;

/** Who may read a top-level property of an {@link Actor}. Without it, everyone who sees the actor may. */
@Documented
@Target(ElementType.METHOD)
public @interface VisibleTo {
    Audience value();
}
