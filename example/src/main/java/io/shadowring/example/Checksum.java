package io.shadowring.example;

import static io.shadowring.layout.ActorReader.NO_ACTOR;
import static io.shadowring.layout.ActorReader.NO_ITEM;

import io.shadowring.layout.ActorReader;
import io.shadowring.layout.Cmd;
import io.shadowring.layout.Kind;
import io.shadowring.layout.RepLayout;
import io.shadowring.replica.Replica;
import io.shadowring.server.Committed;
import io.shadowring.server.Connection;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;

/** A hash of every value that one client may see, which either side can work out. It handles any layout. */
final class Checksum {
    private Checksum() {}

    /** What a client should hold. */
    static long of(Committed world, Connection client) {
        long sum = 0;
        for (long next = world.nextActor(NO_ACTOR); next != NO_ACTOR; next = world.nextActor(next)) {
            long actor = next;
            if (world.sees(client, actor)) {
                sum += of(world, actor, world.layoutOf(actor), leaf -> world.reads(client, actor, leaf.audience()));
            }
        }
        return sum;
    }

    /** What it does hold. A secret that had leaked would count here, and not on the server. */
    static long of(Replica replica) {
        long sum = 0;
        for (int i = 0; i < replica.actorCount(); i++) {
            long actor = replica.actorAt(i);
            sum += of(replica, actor, replica.layoutOf(actor), leaf -> true);
        }
        return sum;
    }

    private static long of(ActorReader from, long actor, RepLayout layout, Predicate<Cmd> readable) {
        List<String> values = new ArrayList<>();
        layout.shape().cmds().stream().filter(readable).forEach(leaf -> describe(from, actor, NO_ITEM, leaf, values));
        return (actor + " " + values).hashCode();
    }

    /** A default is left out, since that is what a hidden property reads as. */
    private static void describe(ActorReader from, long actor, long item, Cmd leaf, List<String> values) {
        if (leaf.kind().isCollection()) {
            for (long id = from.nextItem(leaf, actor, NO_ITEM); id != NO_ITEM; id = from.nextItem(leaf, actor, id)) {
                values.add(leaf.name() + id);
                for (Cmd member : leaf.items().cmds()) {
                    describe(from, actor, id, member, values);
                }
            }
        } else if (leaf.kind() == Kind.STRING) {
            values.add(from.appendText(leaf, actor, item, new StringBuilder()).toString());
        } else if (from.bits(leaf, actor, item) != leaf.defaultBits()) {
            values.add(leaf.name() + "=" + from.bits(leaf, actor, item));
        }
    }
}
