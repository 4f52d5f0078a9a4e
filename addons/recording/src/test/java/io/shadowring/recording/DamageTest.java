package io.shadowring.recording;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;
import java.util.zip.CRC32C;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class DamageTest {
    private static final int TICKS = 16;
    /** The position of each frame: the layouts, the ticks and the end mark. */
    private static final List<Integer> FRAMES = new ArrayList<>();

    private static byte[] bytes;
    private static Views live;

    @BeforeAll
    static void record(@TempDir Path directory) throws Exception {
        live = Match.record(directory.resolve("match.srec"), TICKS, 6);
        bytes = Files.readAllBytes(directory.resolve("match.srec"));
        for (int at = Format.PREAMBLE_BYTES; at < bytes.length; ) {
            FRAMES.add(at);
            at += Format.FRAME_HEADER_BYTES + view(bytes).getInt(at);
        }
    }

    @Test
    void cutAtAnyByteItOpensUpToTheLastWholeTickAndSaysSo() throws IOException {
        for (int length = 0; length < bytes.length; length++) {
            Recording recording = Recording.open(Arrays.copyOf(bytes, length));

            assertThat(recording.ending()).isEqualTo(Ending.CUT_SHORT);
            assertPlaysUpTo(recording, lastTickBefore(length));
        }
    }

    @Test
    void theZerosThatAKilledRecorderLeavesAreNoData() throws IOException {
        for (int length : new int[] {0, 5, FRAMES.get(0), FRAMES.get(9), FRAMES.get(9) + 9}) {
            Recording recording = Recording.open(Arrays.copyOf(Arrays.copyOf(bytes, length), 200_000));

            assertThat(recording.ending()).isEqualTo(Ending.CUT_SHORT);
            assertThat(recording.unreadBytes()).isLessThan(10);
            assertPlaysUpTo(recording, lastTickBefore(length));
        }
    }

    @Test
    void aFlippedBitInAnyTickIsReportedAndTheTicksBeforeItPlay() throws IOException {
        for (int at = FRAMES.get(1); at < FRAMES.get(TICKS + 1); at++) {
            Recording recording = Recording.open(flipped(at, 1 << at % 8));

            assertThat(recording.ending()).isEqualTo(Ending.DAMAGED);
            assertThat(recording.unreadBytes()).isPositive();
            assertPlaysUpTo(recording, lastTickBefore(at));
        }
    }

    @Test
    void whatCannotBeOpenedNamesItsCause() {
        assertThatThrownBy(() -> Recording.open("tick,id,x\n1,a,2\n".getBytes(StandardCharsets.UTF_8)))
                .hasMessageContaining("not a Shadowring recording");
        assertThatThrownBy(() -> Recording.open(flipped(Format.MAGIC.length, 2)))
                .hasMessageContaining("version=3 supported=1");
        assertThatThrownBy(() -> Recording.open(flipped(FRAMES.get(0) + 40, 1)))
                .hasMessageContaining("layouts fail their checksum");
    }

    @Test
    void layoutsThatWouldPassTheMemoryLimitAreRefusedBeforeAnythingIsAllocated() {
        assertThatThrownBy(() -> Recording.open(bytes).withMaxOffHeapBytes(1000).play())
                .isInstanceOf(RecordingException.class)
                .hasMessageContaining("too large to play");
    }

    @Test
    void damageBehindARightChecksumPlaysOrIsARecordingException() {
        SplittableRandom random = new SplittableRandom(11);
        int refused = 0;
        for (int run = 0; run < 4000; run++) {
            int frame = FRAMES.get(random.nextInt(FRAMES.size()));
            int body = frame + Format.FRAME_HEADER_BYTES;
            int length = view(bytes).getInt(frame);
            byte[] forged = flipped(body + random.nextInt(length), random.nextInt(1, 256));
            view(forged).putInt(frame + Integer.BYTES, Format.checksum(new CRC32C(), frame, forged, body, length));
            try {
                Recording recording = Recording.open(forged).withMaxOffHeapBytes(1 << 24);
                Views.of(recording.play());
                Views.of(recording.seek(TICKS / 2));
            } catch (IOException e) {
                assertThat(e).isInstanceOf(RecordingException.class).hasMessageContaining("recording");
                refused++;
            }
        }

        assertThat(refused).isBetween(500, 3500);
    }

    private static void assertPlaysUpTo(Recording recording, long tick) throws IOException {
        assertThat(recording.lastTick()).isEqualTo(tick);
        try (Playback playback = recording.seek(Long.MAX_VALUE)) {
            assertThat(Views.state(playback.replica())).isEqualTo(live.states.getOrDefault(tick, ""));
        }
    }

    private static long lastTickBefore(int position) {
        long ticks = FRAMES.stream().filter(start -> start <= position).count() - 2;
        return ticks < 1 ? -1 : ticks;
    }

    private static byte[] flipped(int at, int bits) {
        byte[] copy = bytes.clone();
        copy[at] ^= (byte) bits;
        return copy;
    }

    private static ByteBuffer view(byte[] array) {
        return ByteBuffer.wrap(array).order(ByteOrder.LITTLE_ENDIAN);
    }
}
