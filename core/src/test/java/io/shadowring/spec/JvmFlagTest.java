package io.shadowring.spec;

import static io.shadowring.spec.Game.SCHEMA;
import static org.assertj.core.api.Assertions.assertThat;

import io.shadowring.replica.Replica;
import io.shadowring.server.World;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A JVM that lacks the flag which Agrona needs is told which one. */
class JvmFlagTest {
    @Test
    void aWorldAndAReplicaNameTheMissingFlag(@TempDir Path directory) throws Exception {
        String cure = "Shadowring needs the JVM flag --add-opens java.base/jdk.internal.misc=ALL-UNNAMED";

        assertThat(ChildJvm.run(FirstUse.class, directory).lines()).endsWith("world: " + cure, "replica: " + cure);
    }

    /** What a newcomer's first program does. */
    static final class FirstUse {
        private FirstUse() {}

        public static void main(String[] args) {
            attempt("world", () -> new World(SCHEMA).close());
            attempt("replica", () -> new Replica(SCHEMA).close());
        }

        private static void attempt(String what, Runnable use) {
            try {
                use.run();
            } catch (IllegalStateException e) {
                System.out.println(what + ": " + e.getMessage());
            }
        }
    }
}
