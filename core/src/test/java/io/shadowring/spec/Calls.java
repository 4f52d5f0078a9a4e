package io.shadowring.spec;

import static io.shadowring.layout.ActorReader.NO_ACTOR;
import static org.assertj.core.api.Assertions.assertThat;

import io.shadowring.layout.Cmd;
import io.shadowring.layout.Payload;
import io.shadowring.replica.Changes;
import io.shadowring.replica.DespawnCause;
import io.shadowring.replica.ReplicaListener;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** A replica's callbacks as lines of text. It fails on a spawn or a despawn that is out of balance. */
final class Calls implements ReplicaListener {
    private record Call(long actor, String line) {}

    private final List<Call> calls = new ArrayList<>();
    private final Set<Long> present = new HashSet<>();

    /** The lines about one actor since the last {@link #clear()}. */
    List<String> about(long actor) {
        return calls.stream()
                .filter(call -> call.actor == actor)
                .map(Call::line)
                .toList();
    }

    List<String> all() {
        return calls.stream().map(Call::line).toList();
    }

    List<String> events() {
        return all().stream()
                .filter(line -> line.startsWith("hit") || line.startsWith("spark"))
                .toList();
    }

    void clear() {
        calls.clear();
    }

    @Override
    public void onSpawn(long actor, Changes changes) {
        assertThat(present.add(actor)).as("a spawn is of an absent actor").isTrue();
        calls.add(new Call(actor, "spawn" + leaves(changes)));
    }

    @Override
    public void onChange(long actor, Changes changes) {
        calls.add(new Call(actor, "change" + leaves(changes)));
    }

    @Override
    public void onDespawn(long actor, DespawnCause cause, Changes changes) {
        assertThat(present.remove(actor)).as("a despawn follows a spawn").isTrue();
        calls.add(new Call(actor, "despawn " + cause));
    }

    @Override
    public void onItemAdded(long actor, Cmd collection, long item, Changes changes) {
        calls.add(new Call(actor, "added " + collection.name() + " " + item));
    }

    @Override
    public void onItemChanged(long actor, Cmd collection, long item, Changes changes) {
        calls.add(new Call(actor, "changed " + collection.name() + " " + item));
    }

    @Override
    public void onItemRemoved(long actor, Cmd collection, long item, Changes changes) {
        calls.add(new Call(actor, "removed " + collection.name() + " " + item));
    }

    @Override
    public void onReference(long actor, Cmd reference, long item, long target, boolean here) {
        calls.add(new Call(actor, reference.name() + (here ? " present" : " absent")));
    }

    @Override
    public void onEvent(long actor, Payload event, long tick) {
        calls.add(new Call(actor, Game.describe(event)));
    }

    @Override
    public void onCaughtUp(long tick) {
        calls.add(new Call(NO_ACTOR, "caught up"));
    }

    private static String leaves(Changes changes) {
        StringBuilder names = new StringBuilder();
        for (Cmd cmd = changes.next(null); cmd != null; cmd = changes.next(cmd)) {
            names.append(' ').append(cmd.name());
        }
        return names.toString();
    }
}
