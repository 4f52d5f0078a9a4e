package io.shadowring.offheap;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

class Utf8Test {
    @AutoClose
    private final Pool pool = new Pool();

    @Test
    void everyCodePointIsCodedAsTheJdkCodesIt() {
        int[] codePoints = IntStream.rangeClosed(0, Character.MAX_CODE_POINT)
                .filter(c -> c < Character.MIN_SURROGATE || c > Character.MAX_SURROGATE)
                .toArray();
        for (int count : new int[] {0, 128, codePoints.length}) {
            String text = new String(codePoints, 0, count);
            byte[] expected = text.getBytes(StandardCharsets.UTF_8);
            long block = pool.allocate(expected.length);
            StringBuilder decoded = new StringBuilder();

            Utf8.encode(text, block, expected.length);
            Utf8.decode(block, expected.length, decoded);

            assertThat(Utf8.length(text)).isEqualTo(expected.length);
            assertThat(Arrays.mismatch(Blocks.read(block, expected.length), expected))
                    .isEqualTo(-1);
            assertThat(Utf8.isValid(block, expected.length)).isTrue();
            assertThat(text.contentEquals(decoded)).isTrue();
        }
    }

    @Test
    void aTextWithAnUnpairedSurrogateHasNoLength() {
        assertThat(Stream.of("\uD83D", "a\uDE00", "\uDE00\uD83D").map(Utf8::length))
                .containsOnly(-1L);
    }

    @Test
    void bytesAreValidJustWhenTheJdkDecodesThemWithoutReplacement() {
        byte[] edges = HexFormat.of().parseHex("007f808f909fa0bfc0c1c2dfe0edeff0f4f5f8ff");
        SplittableRandom random = new SplittableRandom(1);
        long block = pool.allocate(16);

        for (int i = 0; i < 100_000; i++) {
            byte[] bytes = new byte[random.nextInt(1, 14)];
            for (int at = Math.max(0, bytes.length - random.nextInt(1, 5)); at < bytes.length; at++) {
                bytes[at] = edges[random.nextInt(edges.length)];
            }
            Memory.copyIn(bytes, block);
            byte[] recoded = new String(bytes, StandardCharsets.UTF_8).getBytes(StandardCharsets.UTF_8);

            assertThat(Utf8.isValid(block, bytes.length)).isEqualTo(Arrays.equals(bytes, recoded));
        }
    }
}
