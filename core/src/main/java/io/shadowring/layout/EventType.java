package io.shadowring.layout;

import java.util.ArrayList;
import java.util.List;

/**
 * A kind of message. Its payload is declared as a layout, which also names it.
 *
 * @param payload a layout with no collections and no audiences, whose row has at most {@link #MAX_PAYLOAD_BYTES}
 * @param direction who sends it
 * @param delivery whether it survives loss
 */
public record EventType(RepLayout payload, Direction direction, Delivery delivery) {
    /** The most bytes in a payload's row, with every string at its maximum. */
    public static final int MAX_PAYLOAD_BYTES = 1024;

    /** Who sends an event. */
    public enum Direction {
        TO_CLIENT,
        TO_SERVER
    }

    /** Whether an event survives loss. */
    public enum Delivery {
        /** Exactly once, and in the order of sending. */
        RELIABLE,
        /** At most once. */
        UNRELIABLE
    }

    /** Checks the payload, and throws {@link SchemaException} with every mistake. */
    public EventType {
        List<String> problems = new ArrayList<>();
        for (Cmd cmd : payload.shape().cmds()) {
            if (cmd.kind().isCollection() || cmd.audience() != Audience.EVERYONE) {
                problems.add(payload + "." + cmd.name() + ": an event has no collections and no audiences");
            }
        }
        if (payload.shape().rowBytes() > MAX_PAYLOAD_BYTES) {
            problems.add(payload + ": the payload is over the limit: bytes="
                    + payload.shape().rowBytes() + " limit=" + MAX_PAYLOAD_BYTES);
        }
        if (!problems.isEmpty()) {
            throw new SchemaException(problems);
        }
    }

    public String name() {
        return payload.name();
    }

    @Override
    public String toString() {
        return name() + " (" + direction + " " + delivery + ")";
    }
}
