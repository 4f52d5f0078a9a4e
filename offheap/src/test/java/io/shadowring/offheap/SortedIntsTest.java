package io.shadowring.offheap;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.SplittableRandom;
import java.util.TreeSet;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

class SortedIntsTest {
    @AutoClose
    private final Pool pool = new Pool();

    @Test
    void itListsWhatATreeSetHasInCommonWithABitset() {
        SplittableRandom random = new SplittableRandom(1);
        SortedInts set = new SortedInts(pool);
        TreeSet<Integer> model = new TreeSet<>();
        Bitset odd = new Bitset(pool, 2000);
        IntStream.range(0, 1000).forEach(half -> odd.set(2 * half + 1));
        LongList listed = new LongList(pool);

        for (int i = 0; i < 3000; i++) {
            int index = random.nextInt(2000);
            boolean present = random.nextInt(3) > 0;
            set.set(index, present);
            if (present) {
                model.add(index);
            } else {
                model.remove(index);
            }

            set.listBoth(odd, listed);
            assertThat(IntStream.range(0, listed.size())
                            .map(n -> (int) listed.get(n))
                            .toArray())
                    .isEqualTo(model.stream()
                            .mapToInt(held -> held)
                            .filter(odd::get)
                            .toArray());
        }
    }
}
