package io.shadowring.stress;

import io.shadowring.recording.Playback;
import io.shadowring.recording.Recorder;
import io.shadowring.recording.RecorderConfig;
import io.shadowring.recording.Recording;
import io.shadowring.recording.RecordingException;
import io.shadowring.replica.Replica;
import io.shadowring.robustness.rig.Contents;
import io.shadowring.robustness.rig.Game;
import io.shadowring.robustness.rig.Match;
import io.shadowring.robustness.rig.ServerPackets;
import io.shadowring.robustness.rig.Target;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.zip.CRC32C;

/**
 * Opens, plays and seeks in any bytes, after mending their checksums so that damage gets past those. Only a
 * {@link RecordingException} may be thrown, ticks must rise, values must be in range, and memory stays capped.
 */
final class Recordings implements Target {
    private static final int PREAMBLE_BYTES = 12;
    private static final int FRAME_HEADER_BYTES = 8;
    private static final int TICKS = 12;

    @Override
    public List<byte[]> seeds() {
        try {
            Path directory = Files.createTempDirectory("shadowring");
            List<byte[]> seeds = List.of(record(directory, 1), record(directory, 2), record(directory, 3));
            Files.delete(directory);
            seeds.forEach(seed -> Game.require(check(seed), "a whole recording was refused"));
            return seeds;
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        } catch (InterruptedException e) {
            throw new IllegalStateException(e);
        }
    }

    @Override
    public boolean check(byte[] input) {
        try (Recording file = Recording.open(withRightChecksums(input))) {
            Recording recording = file.withMaxOffHeapBytes(ServerPackets.CAP);
            long ticks = 0;
            try (Playback playback = recording.play()) {
                for (long last = -1; playback.step(); last = playback.tick(), ticks++) {
                    Game.require(playback.tick() > last, "a playback's tick did not rise");
                }
                read(playback.replica());
            }
            Game.require(ticks == recording.recordedTicks(), "a playback has other ticks than its recording");
            try (Playback playback = recording.seek(recording.lastTick())) {
                Game.require(playback.tick() == recording.lastTick(), "a seek missed the last tick");
                read(playback.replica());
            }
            return ticks > 0 && recording.unreadBytes() == 0;
        } catch (RecordingException refusal) {
            return false;
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static void read(Replica replica) {
        // A file's layouts may take as much again as its actors.
        Game.require(
                replica.offHeapBytes() <= 2 * ServerPackets.MOST_MAPPED, "the replica's memory is far past its cap");
        for (int i = 0; i < replica.actorCount(); i++) {
            Contents.of(replica, replica.layoutOf(replica.actorAt(i)), replica.actorAt(i));
        }
    }

    private static byte[] withRightChecksums(byte[] input) {
        ByteBuffer file = ByteBuffer.wrap(input.clone()).order(ByteOrder.LITTLE_ENDIAN);
        for (int at = PREAMBLE_BYTES; at + FRAME_HEADER_BYTES < input.length; ) {
            int length = file.getInt(at);
            if (length < 1 || length > input.length - at - FRAME_HEADER_BYTES) {
                break;
            }
            CRC32C checksum = new CRC32C();
            checksum.update(ByteBuffer.allocate(Long.BYTES)
                    .order(ByteOrder.LITTLE_ENDIAN)
                    .putLong(0, at));
            checksum.update(input, at + FRAME_HEADER_BYTES, length);
            file.putInt(at + Integer.BYTES, (int) checksum.getValue());
            at += FRAME_HEADER_BYTES + length;
        }
        return file.array();
    }

    private static byte[] record(Path directory, long seed) throws IOException, InterruptedException {
        Path file = directory.resolve("match.srec");
        try (Match match = new Match(8, seed);
                Recorder recorder = Recorder.start(
                        match.world, file, RecorderConfig.defaults().withKeyframeTicks(TICKS / 2))) {
            for (int tick = 0; tick < TICKS; tick++) {
                match.churn.tick();
                Game.require(recorder.awaitTick(match.world.tick(), Duration.ofMinutes(1)), "the recorder stopped");
            }
        }
        byte[] bytes = Files.readAllBytes(file);
        Files.delete(file);
        return bytes;
    }
}
