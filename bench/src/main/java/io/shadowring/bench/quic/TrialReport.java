package io.shadowring.bench.quic;

import static io.shadowring.bench.compare.Results.row;
import static io.shadowring.bench.report.Numbers.format;

import com.google.gson.JsonArray;
import com.google.gson.JsonObject;
import io.shadowring.bench.compare.Results;
import java.util.Map;
import java.util.stream.Collectors;

/** A trial's result, for people and for scripts. */
public record TrialReport(Trial.Plan plan, Trial.Result result) {
    private static final Map<String, String> ROLES = Map.of(
            "game-server", "The server's ticks, and the hashes for the check",
            "quic-server", "The server's socket, QUIC and TLS",
            "quic-authenticator", "The server's token checks",
            "game-clients", "All replicas, the check, and killing and rejoining",
            "quic-client", "All clients' sockets, QUIC and TLS",
            "relay", "The injected loss");

    public String markdown() {
        long mismatches = result.mismatches().count();
        return "# QUIC trial\n\n"
                + "`bench/shadowring trial --clients " + plan.clients() + " --actors " + plan.actors() + " --seconds "
                + plan.seconds() + " --kills " + plan.killsPerSecond() + " --loss " + plan.loss() + " --seed "
                + plan.seed() + "`\n\n"
                + "The `churn` workload at " + Trial.RATE + " Hz, measured after " + plan.warmUpSeconds()
                + " s to warm up. Server and clients share one process and talk over loopback.\n"
                + "A server tick is the poll, the game's writes, the commit and the flush.\n"
                + "Machine: " + Results.machine() + ".\n\n"
                + "| Figure | Measured |\n|---|---|\n"
                + row("Clients", mismatches == 0 ? "all exact" : "NOT EXACT: " + mismatches + " mismatches")
                + row(
                        "Updates checked on arrival",
                        format((double) result.checkedUpdates()) + ", with "
                                + format((double) result.uncheckedUpdates()) + " more too late to check")
                + row("Clients' lag, p50 / p99", result.lagTicksP50() + " / " + result.lagTicksP99() + " ticks")
                + row(
                        "Clients killed",
                        result.kills() + ", of which " + result.timeouts() + " had timed out by the end")
                + row(
                        "Ticks a second",
                        format(result.ticksPerSecond()) + ", with " + result.lateTicks() + " begun late")
                + row("Server tick, p50 / p99 / p99.9", micros(50) + " / " + micros(99) + " / " + micros(99.9) + " µs")
                + row("Heap allocated by all server ticks", format((double) result.tickHeapBytes()) + " bytes")
                + row("Bytes per client per tick, before QUIC", format(result.bytesPerClientTick()))
                + row("Packets dropped at the server's rings", format((double) result.droppedPackets()))
                + row("CPU of the whole process", format(result.processCores()) + " cores")
                + "\n| Thread | Work | CPU, % of a core | Heap, bytes a second |\n|---|---|---|---|\n"
                + result.threads().stream()
                        .map(thread -> row(
                                "`" + thread.name() + "`",
                                ROLES.getOrDefault(thread.name(), ""),
                                format(100 * thread.cores()),
                                format(thread.heapBytesPerSecond())))
                        .collect(Collectors.joining());
    }

    public JsonObject json() {
        JsonObject fields = new JsonObject();
        fields.addProperty("clients", plan.clients());
        fields.addProperty("actors", plan.actors());
        fields.addProperty("seconds", plan.seconds());
        fields.addProperty("loss", plan.loss());
        fields.addProperty("kills", result.kills());
        fields.addProperty("timeouts", result.timeouts());
        fields.addProperty("ticks_per_second", result.ticksPerSecond());
        fields.addProperty("late_ticks", result.lateTicks());
        fields.addProperty("tick_us_p50", result.tick().medianMicros());
        fields.addProperty("tick_us_p99", result.tick().microsAt(99));
        fields.addProperty("tick_us_p999", result.tick().microsAt(99.9));
        fields.addProperty("heap_bytes_per_tick", (double) result.tickHeapBytes() / plan.seconds() / Trial.RATE);
        fields.addProperty("bytes_per_client_tick", result.bytesPerClientTick());
        fields.addProperty("dropped_packets", result.droppedPackets());
        fields.addProperty("process_cores", result.processCores());
        JsonArray threads = new JsonArray();
        for (ThreadUse thread : result.threads()) {
            JsonObject entry = new JsonObject();
            entry.addProperty("name", thread.name());
            entry.addProperty("cores", thread.cores());
            entry.addProperty("heap_bytes_per_second", thread.heapBytesPerSecond());
            threads.add(entry);
        }
        fields.add("threads", threads);
        fields.addProperty("checked_updates", result.checkedUpdates());
        fields.addProperty("unchecked_updates", result.uncheckedUpdates());
        fields.addProperty("lag_ticks_p50", result.lagTicksP50());
        fields.addProperty("lag_ticks_p99", result.lagTicksP99());
        fields.addProperty("mismatches", result.mismatches().count());
        return fields;
    }

    private String micros(double percentile) {
        return format(result.tick().microsAt(percentile));
    }
}
