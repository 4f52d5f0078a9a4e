package io.shadowring.offheap;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class MapsTest {
    @AutoClose
    private final Pool pool = new Pool();

    private final SplittableRandom random = new SplittableRandom(1);

    @ParameterizedTest
    @ValueSource(longs = {1, -1, 1L << 32, 0x7654321076543211L})
    void aLongMapAgreesWithAHashMapAsItGrowsAndShrinks(long keyStride) {
        LongMap map = new LongMap(pool, 12);
        Map<Long, Integer> model = new HashMap<>();
        long peak = 0;

        for (int i = 0; i < 30_000; i++) {
            long key = random.nextInt(2000) * keyStride;
            long found = map.find(key);
            assertThat(found == 0 ? null : Memory.getInt(found + 8)).isEqualTo(model.get(key));
            if (i < 15_000 && random.nextInt(3) > 0) {
                long value = map.insert(key);
                assertThat(Memory.getInt(value + 8)).isEqualTo(model.getOrDefault(key, 0));
                Memory.putInt(value + 8, i);
                model.put(key, i);
            } else {
                map.remove(key);
                model.remove(key);
            }
            if (i % 1000 == 0) {
                map.trim();
            }
            assertThat(map.size()).isEqualTo(model.size());
            peak = Math.max(peak, pool.usedBytes());
        }

        assertThat(pool.usedBytes()).isLessThan(peak / 2);
    }

    @Test
    void sparseLongsAgreeWithAnArrayAndFreeWhatReturnsToZero() {
        SparseLongs sparse = new SparseLongs(pool);
        long[] model = new long[200];

        for (int i = 0; i < 3000; i++) {
            int index = random.nextInt(model.length);
            model[index] = random.nextInt(3) == 0 ? 0 : random.nextLong();
            sparse.set(index, model[index]);
            assertThat(IntStream.range(0, model.length).mapToLong(sparse::get).toArray())
                    .isEqualTo(model);
        }
        long full = pool.usedBytes();
        IntStream.range(0, model.length).forEach(index -> sparse.set(index, 0));

        assertThat(pool.usedBytes()).isLessThan(full / 4);
    }

    @Test
    void aMultiMapListsEachKeysNodesNewestFirst() {
        LongMultiMap map = new LongMultiMap(pool, 8);
        Map<Long, List<Long>> model = new HashMap<>();
        List<Long> nodes = new ArrayList<>();

        for (long i = 0; i < 10_000; i++) {
            long key = random.nextInt(-10, 10);
            if (nodes.size() <= random.nextInt(100)) {
                long node = map.add(key, i);
                Memory.putLong(node + LongMultiMap.EXTRA, ~i);
                nodes.add(node);
                model.computeIfAbsent(key, unused -> new ArrayList<>()).add(0, i);
            } else {
                long node = nodes.remove(random.nextInt(nodes.size()));
                key = LongMultiMap.key(node);
                assertThat(model.get(key).remove((Long) ~Memory.getLong(node + LongMultiMap.EXTRA)))
                        .isTrue();
                map.remove(node);
            }
            assertThat(values(map.first(key))).isEqualTo(model.get(key));
        }
        nodes.forEach(map::remove);

        assertThat(map.isEmpty()).isTrue();
    }

    @Test
    void aPairMapAgreesWithATableFromBothSides() {
        PairMap map = new PairMap(pool);
        long[][] model = new long[12][12];

        for (int i = 0; i < 5000; i++) {
            int left = random.nextInt(12);
            int right = random.nextInt(12);
            assertThat(map.get(left, right)).isEqualTo(model[left][right]);
            if (random.nextInt(30) == 0) {
                map.removeRight(right);
                Stream.of(model).forEach(row -> row[right] = 0);
            } else {
                model[left][right] = random.nextInt(3);
                map.put(left, right, model[left][right]);
            }
            assertThat(values(map.firstOfLeft(left)).stream().sorted().toList())
                    .isEqualTo(LongStream.range(0, 12)
                            .filter(other -> model[left][(int) other] != 0)
                            .boxed()
                            .toList());
        }
    }

    private static List<Long> values(long first) {
        return LongStream.iterate(first, node -> node != 0, LongMultiMap::next)
                .map(LongMultiMap::value)
                .boxed()
                .toList();
    }
}
