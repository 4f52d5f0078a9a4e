package io.shadowring.offheap;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.HashMap;
import java.util.Map;
import java.util.SplittableRandom;
import org.junit.jupiter.api.Test;

class SparseLongsTest {
    @Test
    void agreesWithAHashMapAndFreesWhatIsCleared() {
        SplittableRandom random = new SplittableRandom(1);
        Map<Integer, Long> expected = new HashMap<>();
        try (Pool pool = new Pool()) {
            SparseLongs longs = new SparseLongs(pool);
            for (int step = 0; step < 20_000; step++) {
                int index = random.nextInt(3) * 5_000_000 + random.nextInt(200);
                long value = random.nextInt(3) == 0 ? 0 : random.nextLong();
                longs.set(index, value);
                expected.put(index, value);
                int probed = index + random.nextInt(64);
                assertThat(longs.get(probed)).isEqualTo(expected.getOrDefault(probed, 0L));
            }
            expected.forEach((index, value) -> assertThat(longs.get(index)).isEqualTo(value));

            long full = pool.usedBytes();
            expected.keySet().forEach(index -> longs.set(index, 0));
            assertThat(pool.usedBytes()).isLessThan(full / 3);
        }
    }
}
