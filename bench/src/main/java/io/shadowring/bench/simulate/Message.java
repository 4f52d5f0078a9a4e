package io.shadowring.bench.simulate;

import static io.shadowring.layout.ActorReader.NO_ACTOR;
import static io.shadowring.layout.ActorReader.NO_ITEM;

import io.shadowring.layout.EventType;
import io.shadowring.layout.EventType.Delivery;
import io.shadowring.layout.Payload;
import io.shadowring.layout.Shape;
import org.jspecify.annotations.Nullable;

/**
 * An event in the model.
 *
 * @param tick the commit that it leaves with; a client's event has none
 */
record Message(EventType type, Row payload, @Nullable Actor actor, long tick) {
    /** Draws a payload with a serial number, and writes it to the engine's. */
    static Message compose(Payload event, int serial, Values values, @Nullable Actor actor, long tick) {
        Shape shape = event.type().payload().shape();
        Row payload =
                Row.of(shape, cmd -> cmd.id() == 0 ? new Value.Bits(serial) : values.next(cmd, Value.defaultOf(cmd)));
        shape.cmds().forEach(cmd -> Value.write(event, cmd, NO_ACTOR, NO_ITEM, payload.get(cmd)));
        return new Message(event.type(), payload, actor, tick);
    }

    boolean isReliable() {
        return type.delivery() == Delivery.RELIABLE;
    }

    long handle() {
        return actor == null ? NO_ACTOR : actor.handle;
    }

    @Override
    public String toString() {
        return type + " " + payload + (actor == null ? "" : " of " + actor);
    }
}
