package io.shadowring.bench.rig;

import io.shadowring.Counter;
import io.shadowring.layout.Cmd;
import io.shadowring.layout.RepLayout;
import io.shadowring.server.ByteProfile;
import io.shadowring.server.Sender;
import io.shadowring.server.World;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Counts what a world sends by top-level property, from when it is made. */
final class PropertyBytes {
    private static final String OVERHEAD = "(packet headers, ids and masks)";

    private final World world;
    private final List<Sender> senders;
    private final List<ByteProfile> profiles;
    private final long sentBefore;

    PropertyBytes(World world, List<Sender> senders) {
        this.world = world;
        this.senders = senders;
        profiles = senders.stream().map(Sender::startProfile).toList();
        sentBefore = world.counter(Counter.BYTES_SENT);
    }

    /** Stops counting, and returns bytes per client per tick, which add up to all that was sent. */
    Map<String, Double> finish(double clientTicks) {
        senders.forEach(Sender::stopProfile);
        Map<String, Double> bytes = new LinkedHashMap<>();
        double overhead = (double) (world.counter(Counter.BYTES_SENT) - sentBefore);
        for (RepLayout layout : world.schema().layouts()) {
            for (Cmd cmd : layout.cmds()) {
                double sent = profiles.stream()
                        .mapToDouble(profile -> profile.bytes(layout, cmd))
                        .sum();
                bytes.merge(layout.parents().get(cmd.parent()).name(), sent / clientTicks, Double::sum);
                overhead -= sent;
            }
        }
        bytes.merge(OVERHEAD, overhead / clientTicks, Double::sum);
        return bytes;
    }
}
