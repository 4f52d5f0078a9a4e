package io.shadowring.offheap;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.BitSet;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class BitsetTest {
    @AutoClose
    private final Pool pool = new Pool();

    @ParameterizedTest
    @ValueSource(ints = {1, 63, 64, 65, 4096, 4097, 20_000})
    void anyOperationsAgreeWithAPlainBitSet(int capacity) {
        SplittableRandom random = new SplittableRandom(capacity);
        List<Bitset> sets =
                Stream.generate(() -> new Bitset(pool, capacity)).limit(3).toList();
        LongList listed = new LongList(pool);
        List<BitSet> models = Stream.generate(BitSet::new).limit(3).toList();

        for (int i = 0; i < 2000; i++) {
            int target = random.nextInt(3);
            Bitset set = sets.get(target);
            BitSet model = models.get(target);
            Bitset other = sets.get((target + 1) % 3);
            BitSet operand = (BitSet) models.get((target + 1) % 3).clone();
            int index = random.nextInt(capacity);
            switch (random.nextInt(60)) {
                case 0 -> {
                    set.clear();
                    model.clear();
                }
                case 1 -> {
                    set.release();
                    model.clear();
                }
                case 2 -> {
                    set.copyFrom(other);
                    model.clear();
                    model.or(operand);
                }
                case 3, 4 -> {
                    set.andNot(other);
                    model.andNot(operand);
                }
                case 5, 6 -> {
                    set.orBoth(other, sets.get((target + 2) % 3));
                    operand.and(models.get((target + 2) % 3));
                    model.or(operand);
                }
                case 7, 8, 9 -> {
                    int last = random.nextInt(index, capacity);
                    set.orRange(other, index, last);
                    operand.stream().filter(bit -> bit >= index && bit <= last).forEach(model::set);
                }
                case 10, 11, 12, 13 -> {
                    int held = Math.max(0, model.nextSetBit(index));
                    set.clear(held);
                    model.clear(held);
                }
                default -> {
                    set.set(index);
                    model.set(index);
                }
            }

            assertThat(IntStream.iterate(set.next(0), bit -> bit >= 0, bit -> set.next(bit + 1))
                            .toArray())
                    .isEqualTo(model.stream().toArray());
            set.listInto(listed);
            assertThat(values(listed)).isEqualTo(model.stream().toArray());
            BitSet union = (BitSet) models.get((target + 1) % 3).clone();
            union.and(models.get((target + 2) % 3));
            union.or(model);
            set.listWithBoth(other, sets.get((target + 2) % 3), listed);
            assertThat(values(listed)).isEqualTo(union.stream().toArray());
            other.mergeInto(listed);
            union.or(models.get((target + 1) % 3));
            assertThat(values(listed)).isEqualTo(union.stream().toArray());
            assertThat(set.get(index)).isEqualTo(set.getSparse(index)).isEqualTo(model.get(index));
            assertThat(set.isEmpty()).isEqualTo(model.isEmpty());
        }
    }

    @Test
    void itTakesMemoryOnlyFromItsFirstIndexUntilItIsReleased() {
        Bitset set = new Bitset(pool, 1 << 20);
        set.clear(5);
        assertThat(pool.usedBytes()).isZero();

        set.set(5);
        assertThat(pool.usedBytes()).isPositive();
        set.release();
        assertThat(pool.usedBytes()).isZero();
    }

    private static int[] values(LongList list) {
        return IntStream.range(0, list.size()).map(n -> (int) list.get(n)).toArray();
    }
}
