package io.shadowring.offheap;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.SplittableRandom;
import java.util.TreeMap;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class RowTableTest {
    private static final int STRIDE = RowTable.ROW + Long.BYTES;

    @AutoClose
    private final Pool pool = new Pool();

    private final long table = pool.allocateZeroed(RowTable.BYTES);

    /** Gaps of 1 give dense ids. An id may return once every higher one has gone, as an array's indices do. */
    @ParameterizedTest
    @ValueSource(ints = {1, 2, 1000})
    void itAgreesWithATreeMapAndItsMemoryFollowsItsSize(int widestGap) {
        SplittableRandom random = new SplittableRandom(widestGap);
        TreeMap<Long, Long> model = new TreeMap<>();
        long empty = pool.usedBytes();

        for (long i = 0; i < 20_000; i++) {
            long last = model.isEmpty() ? -1 : model.lastKey();
            assertThat(RowTable.lastId(table, STRIDE)).isEqualTo(last);
            if (model.isEmpty() || random.nextInt(10) < (i / 1000 % 2 == 0 ? 7 : 2)) {
                long id = last + 1 + random.nextInt(widestGap);
                Memory.putLong(RowTable.append(pool, table, STRIDE, id) + RowTable.ROW, i);
                model.put(id, i);
            } else {
                long id = random.nextInt(3) == 0 ? last : model.ceilingKey(random.nextLong(last + 1));
                RowTable.remove(pool, table, STRIDE, RowTable.find(table, STRIDE, id));
                model.remove(id);
            }

            long probe = random.nextLong(-1, last + 3);
            long found = RowTable.find(table, STRIDE, probe);
            assertThat(found == 0 ? null : Memory.getLong(found + RowTable.ROW)).isEqualTo(model.get(probe));
            Long next = model.higherKey(probe);
            assertThat(RowTable.nextId(table, STRIDE, probe)).isEqualTo(next == null ? -1 : next);
            assertThat(RowTable.size(table)).isEqualTo(model.size());
            assertThat(pool.usedBytes() - empty).isLessThanOrEqualTo((5L * model.size() + 8) * STRIDE);
        }
        RowTable.release(pool, table, STRIDE);

        assertThat(pool.usedBytes()).isEqualTo(empty);
    }

    @Test
    void idsFarOutsideTheTableFindNothing() {
        RowTable.append(pool, table, STRIDE, 5);

        for (long id : new long[] {Long.MIN_VALUE, ~5L, Long.MAX_VALUE}) {
            assertThat(RowTable.find(table, STRIDE, id)).isZero();
        }
        assertThat(RowTable.nextId(table, STRIDE, Long.MAX_VALUE)).isEqualTo(-1);
    }
}
