package io.shadowring.vectors;

import io.shadowring.layout.Schema;
import io.shadowring.robustness.rig.Game;
import io.shadowring.robustness.rig.Injection;
import io.shadowring.robustness.rig.Match;
import io.shadowring.server.Connection;
import io.shadowring.testing.Faults;
import io.shadowring.testing.Link;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import org.agrona.concurrent.UnsafeBuffer;

/** Writes down what a client makes of its packets, in the form of the vectors. */
final class Transcript {
    final List<String> lines = new ArrayList<>();

    private final Holder client;
    private Map<Long, Map<String, String>> before = Map.of();

    Transcript(byte[] schema, long fingerprint, Holder client) {
        this.client = client;
        lines.add("schema " + Row.hex(schema) + " " + fingerprint);
    }

    /** The engine's transcript of a match, with a blackout of acks and now and then a packet cut short. */
    static List<String> ofMatch(int actors, int ticks, Faults faults, long seed) {
        try (Match match = new Match(actors, seed);
                EngineClient client = new EngineClient(Game.SCHEMA)) {
            Transcript transcript = of(Game.SCHEMA, client);
            Connection connection = match.world.connect(Game.SCHEMA);
            Link link = new Link(connection, client.replica, faults, seed);
            for (int tick = 0; tick < ticks; tick++) {
                link.setFaults(faults, tick % 100 >= 50 && tick % 100 < 66 ? faults.withLoss(1) : faults);
                match.churn.tick();
                connection.send(link.toClient());
                List<byte[]> packets = new ArrayList<>();
                link.toClient().deliver(Injection.into(packets));
                if (tick % 16 == 0 && !packets.isEmpty()) {
                    transcript.packet(Arrays.copyOf(packets.get(0), packets.get(0).length - 1));
                }
                packets.forEach(transcript::packet);
                if (tick % 8 == 0) {
                    client.replica.sendEvent(0, client.replica.startEvent(Game.AIM));
                }
                for (byte[] reply : transcript.replies(client)) {
                    link.toServer().onPacket(new UnsafeBuffer(reply), 0, reply.length);
                }
                link.toServer().deliver(connection::receive);
            }
            return transcript.lines;
        }
    }

    static Transcript of(Schema schema, EngineClient client) {
        return new Transcript(schema.toBytes(), schema.fingerprint(), client);
    }

    static byte[] bytesOf(String line) {
        return HexFormat.of().parseHex(line.split(" ", -1)[1]);
    }

    /** Plays the packets of another transcript, and copies each of its replies that passes a check. */
    List<String> replay(List<String> other, Predicate<byte[]> isRight) {
        for (String line : other) {
            if (line.startsWith("packet ")) {
                packet(bytesOf(line));
            } else if (line.startsWith("reply ")) {
                lines.add(isRight.test(bytesOf(line)) ? line : "a different reply");
            }
        }
        return lines;
    }

    void packet(byte[] packet) {
        List<String> news = new ArrayList<>();
        lines.add("packet " + Row.hex(packet) + " " + client.receive(packet, news));
        Map<Long, Map<String, String>> after = client.actors();
        after.forEach((actor, values) -> {
            Map<String, String> changed = new LinkedHashMap<>(values);
            changed.entrySet().removeAll(before.getOrDefault(actor, Map.of()).entrySet());
            if (!changed.isEmpty()) {
                lines.add("  actor " + actor + Holder.pairs(changed));
            }
        });
        news.forEach(line -> lines.add("  " + line));
        before = after;
    }

    List<byte[]> replies(EngineClient engine) {
        List<byte[]> replies = new ArrayList<>();
        engine.replica.send(Injection.into(replies));
        replies.forEach(reply -> lines.add("reply " + Row.hex(reply)));
        return replies;
    }
}
