package io.shadowring.codegen;

import io.shadowring.layout.Relevance;
import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Target;

/**
 * An interface that describes a type of actor, one method for each property. For {@code Player} the processor writes
 * {@code PlayerLayout}, {@code PlayerReader}, {@code PlayerWriter} and {@code PlayerListener}.
 */
@Documented
@Target(ElementType.TYPE)
public @interface Actor {
    /** The name of the layout, which both sides must agree on; by default that of the interface. */
    String name() default "";

    /** Who sees a new actor. */
    Relevance relevance() default Relevance.ALWAYS;

    /** What places it on the map: the path of a {@link Vec2}, or of two numbers, such as {@code "body.at.z"}. */
    String[] position() default {};

    /** How fast it gains urgency while it waits for the budget of a connection. */
    float priority() default 1;

    /** Its writes are compared and sent at most once in this many ticks. */
    int sendInterval() default 1;
}
