package io.shadowring.spec;

import static io.shadowring.spec.Game.ROUGH;
import static org.assertj.core.api.Assertions.assertThat;

import io.shadowring.offheap.Pool;
import io.shadowring.server.Connection;
import io.shadowring.testing.Faults;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Under any faults, replicas show whole actors at every tick and end exact and silent. */
class ConvergenceTest extends Scenario {
    @ParameterizedTest
    @ValueSource(ints = {1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12})
    void aBusyGameConvergesOverEveryKindOfLink(int seed) {
        restart(config().packetSize(seed % 2 == 0 ? 1200 : 160)
                .bytesPerTick(seed % 3 == 0 ? 1200 : 65_536)
                .historyDepth(seed % 4 == 0 ? 2 : 64));
        Client[] clients = {connect(), connect(ROUGH, seed), connect(new Faults(0.5, 0.3, 12, 20), seed)};
        clients[seed % 3].connection.setSendInterval(1 + seed % 5);
        Bustle bustle = new Bustle(
                world,
                12,
                seed,
                Stream.of(clients).map(client -> client.connection).toArray(Connection[]::new));

        for (int i = 0; i < 150; i++) {
            bustle.play(6);
            tick();
        }
        settle();

        assertThat(ticks(100)).isZero();
        assertThat(clients)
                .allMatch(client ->
                        !client.connection.isClosed() && client.calls.all().size() > 10);
    }

    @Test
    void closingReturnsAllOffHeapMemory() {
        closeAll();
        long before = Pool.processBytes();
        restart();
        Client client = connect(ROUGH, 1);
        Bustle bustle = new Bustle(world, 12, 1, client.connection);
        world.newSender();
        for (int i = 0; i < 50; i++) {
            bustle.play(6);
            tick();
        }
        connect().replica.close();
        assertThat(Pool.processBytes() - before).isEqualTo(world.offHeapBytes() + client.replica.offHeapBytes());

        closeAll();

        assertThat(Pool.processBytes()).isEqualTo(before);
    }
}
