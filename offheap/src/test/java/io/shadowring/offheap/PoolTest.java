package io.shadowring.offheap;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.TreeMap;
import java.util.stream.LongStream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class PoolTest {
    @AutoClose
    private final Pool pool = new Pool();

    private record Block(long size, byte fill) {}

    @Test
    void liveBlocksAreAlignedNeverOverlapAndKeepTheirBytes() {
        SplittableRandom random = new SplittableRandom(1);
        TreeMap<Long, Block> live = new TreeMap<>();
        List<Long> addresses = new ArrayList<>();

        for (int i = 0; i < 20_000; i++) {
            if (addresses.size() <= random.nextInt(400)) {
                Block block = new Block(1 + random.nextInt(1 << random.nextInt(17)), (byte) i);
                long address = pool.allocate(block.size);
                assertThat(address % (block.size >= Pool.LINE ? Pool.LINE : 16)).isZero();
                Map.Entry<Long, Block> before = live.lowerEntry(address + block.size);
                assertThat(before == null || before.getKey() + before.getValue().size <= address)
                        .isTrue();
                Memory.putByte(address, block.fill);
                Memory.putByte(address + block.size - 1, block.fill);
                live.put(address, block);
                addresses.add(address);
            } else {
                long address = addresses.remove(random.nextInt(addresses.size()));
                Block block = live.remove(address);
                assertThat(Memory.getByte(address))
                        .isEqualTo(Memory.getByte(address + block.size - 1))
                        .isEqualTo(block.fill);
                pool.free(address, block.size);
            }
        }
        live.forEach((address, block) -> pool.free(address, block.size));

        assertThat(pool.usedBytes()).isZero();
    }

    @Test
    void aFreedBlockStaysReadableAndServesTheNextRequestOfItsSize() {
        long block = pool.allocate(1000);
        Memory.putLong(block + 992, 7);
        long mapped = pool.mappedBytes();

        pool.free(block, 1000);

        assertThat(Memory.getLong(block + 992)).isEqualTo(7);
        assertThat(pool.allocateZeroed(1000)).isEqualTo(block);
        assertThat(Memory.getLong(block + 992)).isZero();
        assertThat(pool.mappedBytes()).isEqualTo(mapped);
    }

    @ParameterizedTest
    @ValueSource(strings = {"012", "021", "102", "210"})
    void largePrivateBlocksGoBackToTheSystemInAnyOrder(String order) {
        long size = 4 << 20;
        long[] blocks =
                LongStream.generate(() -> pool.allocatePrivate(size)).limit(3).toArray();

        order.chars().forEach(index -> pool.freePrivate(blocks[index - '0'], size));

        assertThat(pool.mappedBytes()).isZero();
        assertThat(pool.usedBytes()).isZero();
    }

    @Test
    void resizingKeepsTheFirstBytes() {
        long small = pool.allocate(16);
        Memory.putLong(small + 8, 7);

        assertThat(Memory.getLong(pool.resize(small, 16, 4096, 16) + 8)).isEqualTo(7);
        assertThat(pool.usedBytes()).isEqualTo(4096);
    }

    @Test
    void closingReturnsEverythingAndMayBeRepeated() {
        long before = Pool.processBytes();
        pool.allocate(8);
        pool.allocate(3 << 20);
        assertThat(Pool.processBytes() - before).isEqualTo(pool.mappedBytes()).isGreaterThan(3 << 20);

        pool.close();
        pool.close();

        assertThat(Pool.processBytes()).isEqualTo(before);
    }
}
