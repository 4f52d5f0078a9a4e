package io.shadowring.vectors;

import io.shadowring.layout.Payload;
import io.shadowring.layout.Schema;
import io.shadowring.replica.Changes;
import io.shadowring.replica.DespawnCause;
import io.shadowring.replica.Replica;
import io.shadowring.replica.ReplicaListener;
import io.shadowring.robustness.rig.Contents;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.agrona.concurrent.UnsafeBuffer;

/** The engine's replica, as the vectors see it. */
final class EngineClient implements Holder, ReplicaListener, AutoCloseable {
    final Replica replica;

    private List<String> news = new ArrayList<>();

    EngineClient(Schema schema) {
        replica = new Replica(schema, this);
    }

    @Override
    public String receive(byte[] packet, List<String> newsOfThisPacket) {
        news = newsOfThisPacket;
        return replica.receive(new UnsafeBuffer(packet), 0, packet.length).name();
    }

    @Override
    public Map<Long, Map<String, String>> actors() {
        Map<Long, Map<String, String>> actors = new TreeMap<>();
        for (int i = 0; i < replica.actorCount(); i++) {
            long actor = replica.actorAt(i);
            actors.put(actor, new LinkedHashMap<>(Map.of("tick", Long.toString(replica.tickOf(actor)))));
            actors.get(actor).putAll(Contents.of(replica, replica.layoutOf(actor), actor));
        }
        return actors;
    }

    @Override
    public void onDespawn(long actor, DespawnCause cause, Changes changes) {
        news.add(Holder.gone(actor, cause == DespawnCause.DESTROYED));
    }

    @Override
    public void onEvent(long actor, Payload event, long tick) {
        news.add(Holder.event(
                event.type().name(),
                actor,
                tick,
                Contents.of(event, event.type().payload(), Replica.NO_ACTOR)));
    }

    @Override
    public void onCaughtUp(long tick) {
        news.add("caught-up");
    }

    @Override
    public void close() {
        replica.close();
    }
}
