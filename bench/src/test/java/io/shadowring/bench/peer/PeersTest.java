package io.shadowring.bench.peer;

import static org.assertj.core.api.Assertions.assertThat;

import io.shadowring.bench.measure.Length;
import io.shadowring.bench.workload.Script;
import io.shadowring.bench.workload.Workload;
import java.util.List;
import java.util.function.Function;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class PeersTest {
    @ParameterizedTest
    @EnumSource(names = {"ARENA", "INTEREST"})
    void shouldBeExactOnlyOnceEveryTickIsDecoded(Workload workload) {
        for (Function<Script, Peer> factory : List.<Function<Script, Peer>>of(SbePeer::new, ZayPeer::new)) {
            Script script = new Script(workload.standard().sized(1_000, 2));
            Peer peer = factory.apply(script);
            for (int tick = 0; tick < 3; tick++) {
                script.advance();
                peer.serve();
                peer.decode(0);
                assertThat(peer.mismatches()).isPositive();
                peer.decode(1);
                assertThat(peer.mismatches()).isZero();
            }
        }
    }

    @Test
    void shouldCountSbeHeadersAndRecords() {
        double bytes = SbeForks.best(Workload.ARENA.standard().sized(1_000, 3), new Length(1, 2), 2)
                .bytesPerClientTick();

        assertThat(bytes).isEqualTo(16 + 100 * 18 + 10 * 6);
    }
}
