package io.shadowring.offheap;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.Comparator;
import java.util.Deque;
import java.util.PriorityQueue;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class SequencesTest {
    @AutoClose
    private final Pool pool = new Pool();

    private final SplittableRandom random = new SplittableRandom(1);

    @ParameterizedTest
    @ValueSource(longs = {0, Integer.MAX_VALUE - 100, 1L << 61})
    void aFifoAgreesWithADequeAndNamesEntriesByRisingPositions(long first) {
        Fifo fifo = new Fifo(pool, 12, first);
        Deque<Integer> model = new ArrayDeque<>();

        for (int i = 0; i < 10_000; i++) {
            Memory.putInt(fifo.add() + 8, i);
            model.add(i);
            while (!model.isEmpty() && random.nextInt(100) < 45) {
                assertThat(fifo.head()).isEqualTo(first + model.element());
                assertThat(Memory.getInt(fifo.at(fifo.head()) + 8)).isEqualTo(model.remove());
                fifo.dropTo(fifo.head() + 1);
            }
            assertThat(fifo.size()).isEqualTo(model.size());
        }
    }

    @Test
    void partOfAListJoinsAFifoInOrderWhereverTheFifoWraps() {
        Fifo fifo = new Fifo(pool, Long.BYTES, 5);
        LongList list = new LongList(pool);
        IntStream.range(0, 100).forEach(list::add);
        Deque<Integer> model = new ArrayDeque<>();

        for (int i = 0; i < 500; i++) {
            int from = random.nextInt(50);
            int to = from + random.nextInt(1, 50);
            fifo.addAll(list, from, to);
            IntStream.range(from, to).forEach(model::add);
            for (int taken = random.nextInt(model.size() + 1); taken > 0; taken--) {
                assertThat(Memory.getLong(fifo.at(fifo.head()))).isEqualTo((long) model.remove());
                fifo.dropTo(fifo.head() + 1);
            }
        }
    }

    @Test
    void aListSortsLikeAnArrayAtEverySize() {
        LongList list = new LongList(pool);
        for (int size = 0; size < 200; size++) {
            long[] model = random.longs(size, -50, 50).toArray();
            list.clear();
            Arrays.stream(model).forEach(list::add);

            list.sort();
            Arrays.sort(model);

            assertThat(IntStream.range(0, list.size()).mapToLong(list::get).toArray())
                    .isEqualTo(model);
        }
    }

    @Test
    void aListServesAsAMaxHeapLikeAPriorityQueue() {
        LongList heap = new LongList(pool);
        PriorityQueue<Long> model = new PriorityQueue<>(Comparator.reverseOrder());
        random.longs(1000).forEach(value -> {
            heap.add(value);
            model.add(value);
        });
        heap.heapify();

        while (!model.isEmpty()) {
            assertThat(heap.takeLargest()).isEqualTo(model.remove());
        }

        assertThat(heap.size()).isZero();
        heap.release();
        assertThat(pool.usedBytes()).isZero();
    }

    @Test
    void scratchKeepsItsBytesAtTheirOffsetsAsItMoves() {
        Scratch scratch = new Scratch(pool);
        Memory.putInt(scratch.append(5), 7);
        Memory.putInt(scratch.append(100_000) + 99_996, 8);

        assertThat(Memory.getInt(scratch.at(0))).isEqualTo(7);
        assertThat(Memory.getInt(scratch.at(100_001))).isEqualTo(8);
        scratch.truncate(5);
        assertThat(scratch.append(1)).isEqualTo(scratch.at(5));
    }
}
