package io.shadowring.offheap;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;

class LeaseTest {
    private final AtomicInteger frees = new AtomicInteger();
    private final Lease lease = new Lease(frees::incrementAndGet);

    @Test
    void oneCallerAtATimeEntersAloneAndHoldsTheMemoryUntilItLeaves() {
        assertThat(lease.enter()).isTrue();
        assertThat(lease.enter()).isFalse();
        assertThat(lease.retain()).isTrue();
        lease.release();

        lease.close();
        assertThat(frees).hasValue(0);
        lease.leave();

        assertThat(frees).hasValue(1);
        assertThat(lease.enter()).isFalse();
    }

    @Test
    void closingWithNoCallerInsideFreesAtOnceAndOnlyOnce() {
        assertThat(lease.retain()).isTrue();
        lease.release();
        assertThat(frees).hasValue(0);

        lease.close();
        lease.close();

        assertThat(frees).hasValue(1);
    }

    @Test
    void afterACloseNoCallerEntersAndTheLastOneOutFrees() {
        assertThat(lease.retain()).isTrue();
        assertThat(lease.retain()).isTrue();

        lease.close();
        lease.release();

        assertThat(lease.isClosed()).isTrue();
        assertThat(lease.retain()).isFalse();
        assertThat(frees).hasValue(0);
        lease.release();
        assertThat(frees).hasValue(1);
    }
}
