package io.shadowring.recording;

import static io.shadowring.layout.ActorReader.NO_ACTOR;
import static io.shadowring.layout.ActorReader.NO_ITEM;

import io.shadowring.layout.ActorReader;
import io.shadowring.layout.Cmd;
import io.shadowring.layout.Payload;
import io.shadowring.replica.Changes;
import io.shadowring.replica.DespawnCause;
import io.shadowring.replica.Replica;
import io.shadowring.replica.ReplicaListener;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.agrona.concurrent.UnsafeBuffer;

/** What a client saw, as text: for each tick, its actors and what it was told. */
final class Views implements ReplicaListener {
    final NavigableMap<Long, String> states = new TreeMap<>();
    final NavigableMap<Long, List<String>> callbacks = new TreeMap<>();
    private final List<String> told = new ArrayList<>();

    /** Plays what remains, and closes the playback. */
    static Views of(Playback playback) throws IOException {
        Views views = new Views();
        try (playback) {
            playback.setListener(views);
            while (playback.step()) {
                views.endTick(playback.tick(), playback.replica());
            }
        }
        return views;
    }

    static String state(Replica replica) {
        return IntStream.range(0, replica.actorCount())
                .mapToLong(replica::actorAt)
                .sorted()
                .mapToObj(actor -> Long.toHexString(actor)
                        + row(replica, replica.layoutOf(actor).shape().cmds(), actor, NO_ITEM))
                .collect(Collectors.joining(" "));
    }

    void endTick(long tick, Replica replica) {
        states.put(tick, state(replica));
        // Which actor comes first within a tick depends on how records fell into packets.
        callbacks.put(tick, told.stream().sorted().toList());
        told.clear();
    }

    @Override
    public void onSpawn(long actor, Changes changes) {
        told.add("spawn " + Long.toHexString(actor));
    }

    @Override
    public void onChange(long actor, Changes changes) {
        told.add("change " + Long.toHexString(actor));
    }

    @Override
    public void onDespawn(long actor, DespawnCause cause, Changes changes) {
        told.add(cause + " " + Long.toHexString(actor));
    }

    @Override
    public void onEvent(long actor, Payload event, long tick) {
        told.add(event.type().name() + "@" + tick + " " + Long.toHexString(actor)
                + row(event, event.type().payload().cmds(), NO_ACTOR, NO_ITEM));
    }

    private static String row(ActorReader from, List<Cmd> cmds, long actor, long item) {
        return cmds.stream().map(cmd -> value(from, cmd, actor, item)).collect(Collectors.joining(",", "(", ")"));
    }

    private static String value(ActorReader from, Cmd cmd, long actor, long item) {
        if (cmd.kind().isScalar()) {
            return cmd.format(from.bits(cmd, actor, item));
        }
        if (cmd.kind().isBytes()) {
            byte[] bytes = new byte[from.length(cmd, actor, item)];
            from.getBytes(cmd, actor, item, new UnsafeBuffer(bytes), 0);
            return bytes.length + "#" + Integer.toHexString(Arrays.hashCode(bytes));
        }
        StringBuilder items = new StringBuilder("[");
        for (long id = from.nextItem(cmd, actor, NO_ITEM); id != NO_ITEM; id = from.nextItem(cmd, actor, id)) {
            items.append(id).append(row(from, cmd.items().cmds(), actor, id));
        }
        return items + "]";
    }
}
