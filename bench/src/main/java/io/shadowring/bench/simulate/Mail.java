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
    private static final class Letter {
        final Message message;

        /** Whether it need not arrive. */
        boolean excused;

        Letter(Message message) {
            this.message = message;
        }
    }

    private final List<Letter> waiting = new ArrayList<>();
    private int posted;

    void post(Message message) {
        waiting.add(new Letter(message));
        posted++;
    }

    /** How many events it has ever carried. */
    int posted() {
        return posted;
    }

    /** Lets events be lost from now on. */
    void excuse(Predicate<Message> which) {
        for (Letter letter : waiting) {
            letter.excused = letter.excused || which.test(letter.message);
        }
    }

    /** Forbids events to arrive. */
    void withdraw(Predicate<Message> which) {
        waiting.removeIf(letter -> which.test(letter.message));
    }

    /** The first of some events that must still arrive. */
    @Nullable
    Message owed(Predicate<Message> which) {
        return owed(waiting, which);
    }

    /** Checks that an event which has arrived was sent, is its first copy and, if reliable, overtook none. */
    Message take(long actor, Payload event) {
        Row payload = Row.read(event, event.type().payload().shape(), NO_ACTOR, NO_ITEM);
        for (int i = 0; i < waiting.size(); i++) {
            Message message = waiting.get(i).message;
            if (message.handle() == actor
                    && message.payload().equals(payload)
                    && message.type().equals(event.type())) {
                waiting.remove(i);
                if (message.isReliable()) {
                    List<Letter> earlier = waiting.subList(0, i);
                    Message first = owed(earlier, Message::isReliable);
                    Check.EVENTS.require(first == null, () -> message + " arrived before or instead of " + first);
                    earlier.removeIf(letter -> letter.message.isReliable());
                }
                return message;
            }
        }
        throw Check.EVENTS.broken(event.type() + " " + payload + " of " + Actor.name(actor)
                + " arrived, but is a repeat, out of order, cancelled or was never sent to this side");
    }

    private static @Nullable Message owed(List<Letter> letters, Predicate<Message> which) {
        for (Letter letter : letters) {
            if (!letter.excused && which.test(letter.message)) {
                return letter.message;
            }
        }
        return null;
    }
}
