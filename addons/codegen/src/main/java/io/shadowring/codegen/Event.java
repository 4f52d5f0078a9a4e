package io.shadowring.codegen;

import io.shadowring.layout.EventType.Delivery;
import io.shadowring.layout.EventType.Direction;
import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Target;

/**
 * An interface that describes the payload of an event. For {@code Hit} the processor writes {@code HitLayout},
 * {@code HitReader} and {@code HitWriter}.
 */
@Documented
@Target(ElementType.TYPE)
public @interface Event {
    /** Who sends it. */
    Direction direction();

    /** Whether it survives loss. */
    Delivery delivery() default Delivery.RELIABLE;

    /** The name of the event, which both sides must agree on; by default that of the interface. */
    String name() default "";
}
