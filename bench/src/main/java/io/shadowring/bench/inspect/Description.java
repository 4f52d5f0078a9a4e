package io.shadowring.bench.inspect;

import com.google.gson.JsonArray;
import com.google.gson.JsonObject;
import io.shadowring.layout.Cmd;
import io.shadowring.layout.EventType;
import io.shadowring.layout.Payload;
import io.shadowring.layout.RepLayout;
import io.shadowring.recording.Playback;
import io.shadowring.recording.Recording;
import io.shadowring.replica.Changes;
import io.shadowring.replica.ReplicaListener;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.DoubleConsumer;

/** What a recording holds, found by playing all of it. */
public final class Description {
    private final Recording recording;
    private final Map<RepLayout, Long> spawns = new HashMap<>();

    private final Map<EventType, Long> events = new HashMap<>();
    private int mostActors;

    public Description(Recording recording, DoubleConsumer progress) throws IOException {
        this.recording = recording;
        try (Playback playback = recording.play()) {
            playback.setListener(new ReplicaListener() {
                @Override
                public void onSpawn(long actor, Changes changes) {
                    spawns.merge(changes.layout(), 1L, Long::sum);
                }

                @Override
                public void onEvent(long actor, Payload event, long tick) {
                    events.merge(event.type(), 1L, Long::sum);
                }
            });
            for (long played = 1; playback.step(); played++) {
                mostActors = Math.max(mostActors, playback.replica().actorCount());
                progress.accept((double) played / (double) recording.recordedTicks());
            }
        }
    }

    /** How the file ends, and how far it can be played. */
    public String ending() {
        String reach = recording.lastTick() < 0
                ? "it has no whole tick"
                : "it plays up to tick " + recording.lastTick() + ", its last whole one";
        String unread =
                recording.unreadBytes() == 0 ? "" : "; " + recording.unreadBytes() + " further bytes are ignored";
        String how = switch (recording.ending()) {
            case FINISHED -> "finished";
            case ABANDONED -> "abandoned by a recorder that fell too far behind: " + reach;
            case CUT_SHORT -> "cut short: " + reach;
            case DAMAGED -> "damaged: " + reach;
        };
        return how + unread;
    }

    /** The summary for a person. The lines hold the recording's own text as it is. */
    public List<String> lines() {
        List<String> lines = new ArrayList<>();
        lines.add(fact("Format", "version " + recording.formatVersion()));
        lines.add(fact("Ending", ending()));
        lines.add(fact("Ticks", ticks()));
        lines.add(fact("Keyframes", Integer.toString(recording.keyframeTicks().length)));
        lines.add(fact("Actors", "at most " + mostActors + " in view"));
        for (RepLayout layout : recording.schema().layouts()) {
            lines.add(fact("Layout", layout.name() + ": " + spawns.getOrDefault(layout, 0L) + " spawned"));
            layout.cmds().forEach(cmd -> lines.add(fact("", "  " + cmd)));
        }
        for (EventType type : recording.schema().events()) {
            lines.add(fact("Event", type + ": " + events.getOrDefault(type, 0L) + " recorded"));
            type.payload().cmds().forEach(cmd -> lines.add(fact("", "  " + cmd)));
        }
        return lines;
    }

    /** The summary for a script. */
    public JsonObject json() {
        JsonObject json = new JsonObject();
        json.addProperty("format_version", recording.formatVersion());
        json.addProperty("ending", recording.ending().name().toLowerCase(Locale.ROOT));
        json.addProperty("unread_bytes", recording.unreadBytes());
        json.addProperty("first_tick", recording.firstTick());
        json.addProperty("last_tick", recording.lastTick());
        json.addProperty("skipped_ticks", recording.skippedTicks());
        json.addProperty("inexact_ticks", recording.inexactTicks());
        json.addProperty("ticks_per_second", recording.ticksPerSecond());
        json.addProperty("keyframes", recording.keyframeTicks().length);
        json.addProperty("most_actors", mostActors);
        JsonArray layouts = new JsonArray();
        recording.schema().layouts().forEach(layout -> layouts.add(json(layout, spawns.getOrDefault(layout, 0L))));
        json.add("layouts", layouts);
        JsonArray types = new JsonArray();
        recording.schema().events().forEach(type -> types.add(json(type.payload(), events.getOrDefault(type, 0L))));
        json.add("events", types);
        return json;
    }

    private static JsonObject json(RepLayout layout, long count) {
        JsonObject properties = new JsonObject();
        for (Cmd cmd : layout.cmds()) {
            properties.addProperty(cmd.name(), cmd.kind().name().toLowerCase(Locale.ROOT));
        }
        JsonObject json = new JsonObject();
        json.addProperty("name", layout.name());
        json.addProperty("count", count);
        json.add("properties", properties);
        return json;
    }

    private String ticks() {
        if (recording.recordedTicks() == 0) {
            return "none";
        }
        double rate = recording.ticksPerSecond();
        double span = (double) (recording.recordedTicks() + recording.skippedTicks());
        return recording.firstTick() + " to " + recording.lastTick()
                + (rate == 0 ? "" : String.format(Locale.ROOT, ", %.1f s at %s a second", span / rate, rate))
                + "; " + recording.skippedTicks() + " skipped, " + recording.inexactTicks() + " not exact";
    }

    private static String fact(String label, String text) {
        return String.format(Locale.ROOT, "  %-10s %s", label, text);
    }
}
