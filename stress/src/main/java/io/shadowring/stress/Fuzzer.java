package io.shadowring.stress;

import io.shadowring.offheap.Pool;
import io.shadowring.robustness.rig.ClientPackets;
import io.shadowring.robustness.rig.Game;
import io.shadowring.robustness.rig.SchemaBytes;
import io.shadowring.robustness.rig.ServerPackets;
import io.shadowring.robustness.rig.Target;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The entry points that Jazzer calls. Its one argument names the target. */
public final class Fuzzer {
    private static @Nullable Target target;

    private Fuzzer() {}

    public static void fuzzerInitialize(String[] arguments) {
        target = named(arguments[0]);
    }

    public static void fuzzerTestOneInput(byte[] input) {
        Objects.requireNonNull(target).check(input);
        Game.require(Pool.processBytes() == 0, "off-heap memory was not returned");
    }

    static Target named(String name) {
        return switch (name) {
            case "server-packets" -> new ServerPackets();
            case "client-packets" -> new ClientPackets();
            case "schema" -> new SchemaBytes();
            case "recording" -> new Recordings();
            default -> throw new IllegalArgumentException("no such target: name=" + name);
        };
    }
}
