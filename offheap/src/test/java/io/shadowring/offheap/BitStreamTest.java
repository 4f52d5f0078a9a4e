package io.shadowring.offheap;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.SplittableRandom;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class BitStreamTest {
    @AutoClose
    private final Pool pool = new Pool();

    private final BitWriter out = new BitWriter(pool);
    private final BitReader in = new BitReader();

    @ParameterizedTest
    @ValueSource(ints = {1, 2, 3})
    void anyMixOfCodesReadsBack(int seed) {
        SplittableRandom random = new SplittableRandom(seed);
        List<Runnable> reads = new ArrayList<>();
        for (int i = 0; i < 10_000; i++) {
            int bits = random.nextInt(65);
            int order = random.nextInt(64);
            long any = random.nextInt(4) == 0 ? -1 : random.nextLong();
            long value = bits == 0 ? 0 : any >>> (64 - bits);
            switch (random.nextInt(4)) {
                case 0 -> {
                    out.putWide(value, bits);
                    reads.add(() -> assertThat(in.getWide(bits)).isEqualTo(value));
                }
                case 1 -> {
                    out.putGolomb(value, order);
                    reads.add(() -> assertThat(in.getGolomb(order)).isEqualTo(value));
                }
                case 2 -> {
                    out.putSized(value);
                    reads.add(() -> assertThat(in.getSized()).isEqualTo(value));
                }
                default -> {
                    byte[] bytes = new byte[bits];
                    random.nextBytes(bytes);
                    long block = Blocks.of(pool, bytes);
                    out.putBytes(block, bits);
                    Memory.zero(block, bits);
                    reads.add(() -> {
                        in.getBytes(block, bits);
                        assertThat(Blocks.read(block, bits + 1)).isEqualTo(Arrays.copyOf(bytes, bits + 1));
                    });
                }
            }
        }

        in.wrap(out.at(0), out.bytes());
        reads.forEach(Runnable::run);

        assertThat(in.finished()).isTrue();
    }

    @Test
    void aCodeAndTheBitsCopiedAfterItAreAppendedLowestFirstAtAnyOffset() {
        SplittableRandom random = new SplittableRandom(1);
        byte[] bytes = new byte[128];
        random.nextBytes(bytes);
        BitSet source = BitSet.valueOf(bytes);
        long block = Blocks.of(pool, bytes);
        BitSet model = new BitSet();

        for (int i = 0, end = 0; i < 2000; i++) {
            int first = Byte.SIZE * random.nextInt(32);
            int count = random.nextInt(513);
            long code = random.nextLong(1, 2L << random.nextInt(BitWriter.MAX_BITS + 1));
            out.reserve(bytes.length);
            out.copyAfterCode(code, block + first / Byte.SIZE, count);
            for (int bit = 0; bit < BitWriter.codeBits(code); bit++) {
                model.set(end++, (code >>> bit & 1) != 0);
            }
            for (int bit = 0; bit < count; bit++) {
                model.set(end++, source.get(first + bit));
            }
        }

        out.endCopying();

        assertThat(BitSet.valueOf(Blocks.read(out.at(0), (int) out.bytes()))).isEqualTo(model);
    }

    @Test
    void theIntsThatAMaskNamesReadBackAndTheOthersAreLeftAlone() {
        SplittableRandom random = new SplittableRandom(1);
        byte[] bytes = new byte[Long.SIZE * Integer.BYTES];
        random.nextBytes(bytes);
        long source = Blocks.of(pool, bytes);

        for (int skew = 0; skew < 16; skew++) {
            long mask = skew == 0 ? -1 : random.nextLong();
            long target = pool.allocateZeroed(bytes.length);
            out.rewind(0);
            out.put(0, skew);
            out.putInts(source, mask);
            in.wrap(out.at(0), out.bytes());
            in.get(skew);
            in.getInts(target, mask);

            assertThat(in.finished()).isTrue();
            for (long i = 0; i < Long.SIZE; i++) {
                assertThat(Memory.getInt(target + 4 * i)).isEqualTo((mask >>> i & 1) * Memory.getInt(source + 4 * i));
            }
        }
    }

    @Test
    void joinedCodesReadBackOneAfterTheOther() {
        out.putCode(BitWriter.join(BitWriter.golombCode(300, 2), BitWriter.golombCode(0, 0)));
        in.wrap(out.at(0), out.bytes());

        assertThat(in.getGolomb(2)).isEqualTo(300);
        assertThat(in.getGolomb(0)).isZero();
        assertThat(in.position()).isEqualTo(out.position());
    }

    @Test
    void skippingPadsToAByteAndRewindingForgets() {
        out.putBit(true);
        Memory.putByte(out.at(out.skipBytes(1)), (byte) 7);
        out.put(0x1FF, 9);

        out.rewind(2);
        out.put(2, 2);

        assertThat(Blocks.read(out.at(0), (int) out.bytes())).containsExactly(1, 7, 2);
    }

    @Test
    void readingPastTheEndFailsAndStaysInsideTheInput() {
        in.wrap(Blocks.of(pool, new byte[] {1}), 1);
        in.get(8);
        assertThat(in.failed()).isFalse();

        for (int i = 0; i < 100_000; i++) {
            in.getWide(64);
        }

        assertThat(in.failed()).isTrue();
        assertThat(in.finished()).isFalse();
    }

    @Test
    void aValueOverItsBoundOrBytesThatAreNotThereFail() {
        out.putGolomb(11, 0);
        in.wrap(out.at(0), out.bytes());
        assertThat(in.getGolomb(0, 10)).isZero();
        assertThat(in.failed()).isTrue();

        in.seek(0);
        in.getBytes(pool.allocate(8), 2);
        assertThat(in.failed()).isTrue();
    }

    @Test
    void onlyZerosMayPadTheLastByte() {
        in.wrap(Blocks.of(pool, new byte[] {0b0101}), 1);

        in.get(2);
        assertThat(in.finished()).isFalse();
        in.get(1);
        assertThat(in.finished()).isTrue();
    }
}
