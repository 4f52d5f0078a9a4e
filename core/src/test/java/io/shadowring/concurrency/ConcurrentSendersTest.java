package io.shadowring.concurrency;

import static org.assertj.core.api.Assertions.assertThat;

import io.shadowring.offheap.Pool;
import io.shadowring.robustness.rig.Race;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ConcurrentSendersTest {
    @ParameterizedTest
    @CsvSource({"8, 20000", "100, 3000"})
    void actorsStayWholeWhileOtherThreadsSendAcknowledgeConnectAndDisconnect(int actors, int ticks) {
        long bytesBefore = Pool.processBytes();

        Race race = Race.run(actors, ticks, 3, actors);

        assertThat(race.checks()).isGreaterThan(ticks);
        assertThat(race.spawns()).isGreaterThan(10L * actors);
        assertThat(Pool.processBytes()).isEqualTo(bytesBefore);
    }
}
