package io.shadowring.recording;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.sun.management.ThreadMXBean;
import io.shadowring.layout.Relevance;
import io.shadowring.offheap.Pool;
import io.shadowring.recording.Recorder.State;
import io.shadowring.server.Visibility;
import io.shadowring.server.World;
import io.shadowring.server.WorldConfig;
import io.shadowring.testing.DesyncChecker;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.locks.LockSupport;
import java.util.function.BooleanSupplier;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

@Timeout(120)
class RecorderTest {
    private final Match match = new Match();
    private final World world = match.world;
    private final FakeDisk disk = new FakeDisk();

    @TempDir
    Path directory;

    @AfterEach
    void close() {
        disk.stalled = false;
        match.close();
    }

    @Test
    void anExistingFileIsRefusedAndLeftAlone() throws IOException {
        Files.writeString(file(), "yesterday's final");

        assertThatThrownBy(() -> Recorder.start(world, file()))
                .isInstanceOf(FileAlreadyExistsException.class)
                .hasMessageContaining("never overwrites");
        assertThat(file()).hasContent("yesterday's final");
        assertThat(world.connectionCount()).isEqualTo(1);
    }

    @Test
    void aWorldWithNoRoomLeavesNoFile() {
        try (World full =
                new World(Match.SCHEMA, WorldConfig.builder().maxConnections(1).build())) {
            full.connect(Match.SCHEMA);

            assertThatThrownBy(() -> Recorder.start(full, file())).hasMessageContaining("maxConnections=1");
            assertThat(file()).doesNotExist();
        }
    }

    @Test
    void itRecordsASpectatorsViewUntilItIsGivenMore() throws Exception {
        long spy = world.spawn(Match.PLAYER);
        world.setRelevance(spy, Relevance.EXPLICIT);
        Match.ORDERS.set(world, match.players[1], 77);
        try (Recorder recorder = Recorder.start(world, file())) {
            await(recorder, match.commit());
            world.joinGroup(recorder.connection(), 1);
            world.setVisibility(recorder.connection(), spy, Visibility.SHOWN);
            match.commit();
        }

        try (Recording recording = Recording.open(file(), Match.SCHEMA);
                Playback playback = recording.seek(1)) {
            assertThat(playback.replica().exists(spy)).isFalse();
            assertThat(Match.ORDERS.get(playback.replica(), match.players[1])).isZero();
            assertThat(playback.step()).isTrue();
            assertThat(playback.replica().exists(spy)).isTrue();
            assertThat(Match.ORDERS.get(playback.replica(), match.players[1])).isEqualTo(77);
        }
    }

    @Test
    void aStalledDiskIsReportedWhileTheGameGoesOnAndItsTicksAreMerged() throws Exception {
        try (Recorder recorder = start()) {
            stall(recorder);
            for (int i = 0; i < 100; i++) {
                match.tick();
            }
            assertThat(recorder.state()).isEqualTo(State.DISK_SLOW);
            disk.stalled = false;
            await(recorder, world.tick());
            await(recorder, match.commit());
            assertThat(recorder.skippedTicks()).isGreaterThanOrEqualTo(99);
        }

        Recording recording = disk.open();
        Views played = Views.of(recording.play());
        assertThat(recording.skippedTicks()).isGreaterThanOrEqualTo(99);
        assertThat(played.states.lastEntry()).isEqualTo(match.live.states.lastEntry());
        assertThat(shouts(played)).isPositive().isEqualTo(shouts(match.live));
    }

    @Test
    void aStallLongEnoughToOverflowReliableEventsFailsOnlyTheRecording() throws Exception {
        Recorder recorder = start();
        stall(recorder);
        while (!recorder.connection().isClosed()) {
            match.shout(match.players[0]);
            match.commit();
        }
        disk.stalled = false;

        assertThatThrownBy(recorder::close).hasMessageContaining("reliable events overflowed");
        assertThat(disk.open().ending()).isEqualTo(Ending.ABANDONED);
        assertThat(world.connectionAt(0).isClosed()).isFalse();
    }

    @Test
    void aFaultUnderTheMappingIsReportedAndTheFileOpensUpToItsLastWholeTick() throws Exception {
        disk.room = 6000;
        Recorder recorder = start();
        while (recorder.awaitTick(match.tick(), Match.PATIENCE)) {
            assertThat(world.tick()).isLessThan(10_000);
        }

        assertThat(recorder.state()).isEqualTo(State.FAILED);
        assertThat(recorder.connection().isClosed()).isTrue();
        assertThatThrownBy(recorder::close).hasMessageContaining("a fault occurred");
        Recording recording = disk.open();
        assertThat(recording.ending()).isEqualTo(Ending.CUT_SHORT);
        assertThat(recording.lastTick()).isPositive().isEqualTo(recorder.writtenTick());
        assertThat(match.live.states).containsAllEntriesOf(Views.of(recording.play()).states);
    }

    @Test
    void whenTheGameOutrunsItEveryTickThatItCallsExactIs() throws Exception {
        try (Recorder recorder =
                Recorder.start(world, file(), RecorderConfig.defaults().withKeyframeTicks(10))) {
            for (int i = 1; i <= 3000; i++) {
                // Without events, since when a despawn follows one depends on when it was acknowledged.
                Match.POSITION.set(world, match.players[i % 4], i % 900, 0);
                long tick = match.commit();
                if (i % 100 == 0) {
                    await(recorder, tick);
                }
            }
        }

        try (Recording recording = Recording.open(file());
                Playback playback = recording.play()) {
            while (playback.step()) {
                try (Playback sought = recording.seek(playback.tick())) {
                    assertThat(Views.state(sought.replica())).isEqualTo(Views.state(playback.replica()));
                }
                if (playback.isExact()) {
                    assertThat(Views.state(playback.replica())).isEqualTo(match.live.states.get(playback.tick()));
                }
            }
            assertThat(playback.tick()).isEqualTo(3000);
            assertThat(playback.isExact()).isTrue();
        }
    }

    @Test
    void aLargeMatchCrossesChunksOfTheFile() throws Exception {
        long[] crowd = new long[40];
        Arrays.setAll(crowd, i -> world.spawn(Match.PLAYER));
        try (Recorder recorder =
                Recorder.start(world, file(), RecorderConfig.defaults().withKeyframeTicks(50))) {
            for (int tick = 0; tick < 150; tick++) {
                for (long actor : crowd) {
                    Match.MOTTO.set(world, actor, ("tick " + tick).repeat(240));
                }
                await(recorder, world.commit());
            }
        }

        assertThat(Files.size(file())).isGreaterThan(8 << 20);
        try (Recording recording = Recording.open(file(), Match.SCHEMA);
                Playback playback = recording.seek(world.tick())) {
            assertThat(recording.ending()).isEqualTo(Ending.FINISHED);
            assertThat(DesyncChecker.compare(world, world.connectionAt(0), playback.replica()))
                    .isEmpty();
        }
    }

    @Test
    void aLargeWorldIsWholeFromTheFirstTickAndGetsNoKeyframesWhileIdle() throws Exception {
        for (int i = 0; i < 10_000; i++) {
            Match.POSITION.set(world, world.spawn(Match.PLAYER), i % 900, 1);
        }
        record(30, () -> {});

        try (Recording recording = Recording.open(file());
                Playback playback = recording.seek(1)) {
            assertThat(playback.replica().actorCount()).isEqualTo(world.actorCount());
            assertThat(recording.keyframeTicks()).containsExactly(1);
            assertThat(recording.lastTick()).isEqualTo(30);
        }
    }

    @Test
    void aKeyframeThatTakesSeveralTicksIsUsedOnlyOnceItIsComplete() throws Exception {
        for (int i = 0; i < 150; i++) {
            Match.MOTTO.set(
                    world, world.spawn(Match.PLAYER), "more actors of several packets than a pass takes".repeat(30));
        }
        record(30, () -> Match.POSITION.set(world, match.players[0], (float) world.tick(), 0));

        try (Recording recording = Recording.open(file())) {
            assertThat(recording.keyframeTicks()).hasSizeGreaterThan(2).doesNotContain(1);
            for (var state : Views.of(recording.play()).states.entrySet()) {
                try (Playback playback = recording.seek(state.getKey())) {
                    assertThat(Views.state(playback.replica())).isEqualTo(state.getValue());
                }
            }
        }
    }

    @Test
    void theGameThreadAllocatesNothingWhileItIsRecorded() throws Exception {
        ThreadMXBean threads = (ThreadMXBean) ManagementFactory.getThreadMXBean();
        long least = Long.MAX_VALUE;
        try (Recorder recorder =
                Recorder.start(world, file(), RecorderConfig.defaults().withKeyframeTicks(10))) {
            // The JIT and class loading allocate now and then; garbage would show in every round.
            for (int round = 0; round < 5; round++) {
                long before = threads.getCurrentThreadAllocatedBytes();
                boolean healthy = true;
                for (int i = 0; i < 100; i++) {
                    Match.POSITION.set(world, match.players[0], i, round);
                    healthy &=
                            recorder.awaitTick(world.commit(), Match.PATIENCE) && recorder.state() == State.RECORDING;
                }
                least = Math.min(least, threads.getCurrentThreadAllocatedBytes() - before);
                assertThat(healthy).isTrue();
            }
        }

        assertThat(least).isZero();
    }

    @Test
    void closingTheWorldFinishesTheFileAndAllMemoryComesBack() throws Exception {
        long before = Pool.processBytes();
        Match other = new Match();
        Recorder recorder = Recorder.start(other.world, file());
        await(recorder, other.tick());
        other.close();
        waitUntil(() -> recorder.state() == State.FINISHED);

        assertThat(Pool.processBytes()).isEqualTo(before);
        assertThat(Recording.open(Files.readAllBytes(file())).ending()).isEqualTo(Ending.FINISHED);
    }

    private void record(int ticks, Runnable writes) throws IOException, InterruptedException {
        try (Recorder recorder =
                Recorder.start(world, file(), RecorderConfig.defaults().withKeyframeTicks(10))) {
            for (int i = 0; i < ticks; i++) {
                writes.run();
                await(recorder, world.commit());
            }
        }
    }

    private Path file() {
        return directory.resolve("match.srec");
    }

    private Recorder start() {
        return new Recorder(world, disk, "fake", RecorderConfig.defaults().withBufferBytes(4096));
    }

    private void stall(Recorder recorder) throws InterruptedException {
        await(recorder, match.tick());
        waitUntil(() -> recorder.writtenTick() == world.tick());
        disk.stalled = true;
        while (recorder.state() != State.DISK_SLOW) {
            long tick = match.tick();
            while (!recorder.awaitTick(tick, Duration.ofMillis(1)) && recorder.state() != State.DISK_SLOW) {
                Thread.onSpinWait();
            }
        }
    }

    private static long shouts(Views views) {
        return views.callbacks.values().stream()
                .flatMap(List::stream)
                .filter(line -> line.startsWith("Shout"))
                .count();
    }

    private static void await(Recorder recorder, long tick) throws InterruptedException {
        assertThat(recorder.awaitTick(tick, Match.PATIENCE)).isTrue();
    }

    private static void waitUntil(BooleanSupplier condition) throws InterruptedException {
        while (!condition.getAsBoolean()) {
            Thread.sleep(1);
        }
    }

    private static final class FakeDisk implements Disk {
        private final ByteArrayOutputStream written = new ByteArrayOutputStream();
        volatile boolean stalled;
        volatile int room = Integer.MAX_VALUE;

        Recording open() throws IOException {
            return Recording.open(written.toByteArray());
        }

        @Override
        public void append(byte[] bytes, int offset, int length) {
            while (stalled) {
                LockSupport.parkNanos(1_000_000);
            }
            if (written.size() + length > room) {
                throw new InternalError("a fault occurred in an unsafe memory access operation");
            }
            written.write(bytes, offset, length);
        }

        @Override
        public void sync() {}

        @Override
        public void close() {}
    }
}
