package io.shadowring.bench.simulate;

import static io.shadowring.layout.ActorReader.NO_ACTOR;
import static io.shadowring.layout.ActorReader.NO_ITEM;

import io.shadowring.layout.Payload;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** The events on their way in one direction of one connection, in the order of sending. */
final class Mail {
    private final List<Message> waiting = new ArrayList<>();

    /** Those among them that need not arrive. */
    private final List<Message> excused = new ArrayList<>();

    private int posted;

    void post(Message message) {
        waiting.add(message);
        posted++;
    }

    /** How many events it has ever carried. */
    int posted() {
        return posted;
    }

    /** Lets events be lost from now on. */
    void excuse(Predicate<Message> which) {
        for (Message message : waiting) {
            if (which.test(message) && !excused.contains(message)) {
                excused.add(message);
            }
        }
    }

    /** Forbids events to arrive. */
    void withdraw(Predicate<Message> which) {
        waiting.removeIf(which);
    }

    /** The first of some events that must still arrive. */
    @Nullable
    Message owed(Predicate<Message> which) {
        for (Message message : waiting) {
            if (which.test(message) && !excused.contains(message)) {
                return message;
            }
        }
        return null;
    }

    /** Checks that an event which has arrived was sent, is its first copy and, if reliable, overtook none. */
    Message take(long actor, Payload event) {
        Row payload = Row.read(event, event.type().payload().shape(), NO_ACTOR, NO_ITEM);
        for (int i = 0; i < waiting.size(); i++) {
            Message message = waiting.get(i);
            if (message.type().equals(event.type())
                    && message.handle() == actor
                    && message.payload().equals(payload)) {
                if (message.isReliable()) {
                    Message first =
                            owed(other -> other.isReliable() && waiting.indexOf(other) < waiting.indexOf(message));
                    Check.EVENTS.require(first == null, () -> message + " arrived before or instead of " + first);
                    waiting.subList(0, i).removeIf(Message::isReliable);
                }
                waiting.remove(message);
                excused.retainAll(waiting);
                return message;
            }
        }
        throw Check.EVENTS.broken(event.type() + " " + payload + " of " + Actor.name(actor)
                + " arrived, but is a repeat, out of order, cancelled or was never sent to this side");
    }
}
