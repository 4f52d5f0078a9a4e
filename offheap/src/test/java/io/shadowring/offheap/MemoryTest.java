package io.shadowring.offheap;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.SplittableRandom;
import org.agrona.ExpandableArrayBuffer;
import org.agrona.concurrent.UnsafeBuffer;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class MemoryTest {
    @AutoClose
    private final Pool pool = new Pool();

    private final long block = pool.allocate(1024);

    @Test
    void copyingZeroingAndComparingAgreeWithArraysAtEveryLength() {
        byte[] model = new byte[1024];
        for (int length = 0; length <= 300; length++) {
            new SplittableRandom(length).nextBytes(model);
            Memory.copyIn(model, block);

            Memory.copy(block + 3, block + 500, length);
            System.arraycopy(model, 3, model, 500, length);
            assertThat(Memory.equal(block + 3, block + 500, length)).isTrue();
            assertThat(Memory.equal(block + 3, block + 500, length + 1))
                    .isEqualTo(model[3 + length] == model[500 + length]);
            Memory.zero(block + 5, length);
            Arrays.fill(model, 5, 5 + length, (byte) 0);

            assertThat(Blocks.read(block, 1024)).isEqualTo(model);
        }
    }

    @Test
    void heapDirectAndGrowingBuffersAreCopiedAtTheirOffsets() {
        Memory.copyIn(new UnsafeBuffer(new byte[] {0, 1, 2, 3, 4}, 1, 4), 1, block, 3);
        UnsafeBuffer direct = new UnsafeBuffer(ByteBuffer.allocateDirect(8));
        ExpandableArrayBuffer growing = new ExpandableArrayBuffer(1);

        Memory.copyOut(block, direct, 1, 3);
        Memory.copyOut(block, growing, 500, 3);

        assertThat(direct.getInt(0)).isEqualTo(0x04030200);
        assertThat(growing.getByte(502)).isEqualTo((byte) 4);
    }

    @ParameterizedTest
    @CsvSource({"-1,1", "0,-1", "0,9", "8,1", "1,2147483647", "2147483647,1"})
    void aRangeOutsideTheCallersBufferIsRefused(int offset, int length) {
        UnsafeBuffer buffer = new UnsafeBuffer(new byte[8]);

        assertThatThrownBy(() -> Memory.copyIn(buffer, offset, block, length))
                .isInstanceOf(IndexOutOfBoundsException.class);
        assertThatThrownBy(() -> Memory.copyOut(block, buffer, offset, length))
                .isInstanceOf(IndexOutOfBoundsException.class);
    }

    @Test
    void withAddressChecksOnAnAccessOutsideEveryPoolThrows() {
        assertThat(Memory.CHECKED).as("-Dshadowring.checkAddresses=true").isTrue();

        assertThatThrownBy(() -> Memory.getLong(8)).hasMessageContaining("outside every pool");
        assertThatThrownBy(() -> Memory.zero(block, 1 << 20)).hasMessageContaining("outside every pool");
        pool.close();
        assertThatThrownBy(() -> Memory.getLong(block)).hasMessageContaining("outside every pool");
    }
}
