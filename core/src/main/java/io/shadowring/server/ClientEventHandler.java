package io.shadowring.server;

import io.shadowring.layout.Payload;

/** Takes the events that clients send. */
@FunctionalInterface
public interface ClientEventHandler {
    /**
     * Takes one event, whose payload is valid only during the call.
     *
     * @param actor a live actor that the connection owns, or {@code NO_ACTOR}
     */
    void onEvent(Connection from, long actor, Payload event);
}
