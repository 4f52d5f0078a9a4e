package io.shadowring.recording;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.shadowring.layout.Payload;
import io.shadowring.layout.RepLayout;
import io.shadowring.layout.Schema;
import io.shadowring.layout.SchemaException;
import io.shadowring.layout.Types;
import io.shadowring.replica.ReplicaListener;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class PlaybackTest {
    private static final int TICKS = 200;
    private static Path file;
    private static Views live;
    private static Recording recording;

    @BeforeAll
    static void record(@TempDir Path directory) throws Exception {
        file = directory.resolve("match.srec");
        live = Match.record(file, TICKS, 20);
        recording = Recording.open(file);
    }

    @AfterAll
    static void close() throws IOException {
        recording.close();
    }

    @Test
    void itShowsWhatALiveClientWithTheSameViewSawWithoutTheGamesClasses() throws IOException {
        Views played = Views.of(recording.play());

        assertThat(played.states).hasSize(TICKS).isEqualTo(live.states);
        assertThat(played.callbacks).isEqualTo(live.callbacks);
        assertThat(played.callbacks.toString()).contains("Shout@", "Step@", "LEFT_VIEW", "DESTROYED");
    }

    @Test
    void itDescribesItself() {
        assertThat(recording.ending()).isEqualTo(Ending.FINISHED);
        assertThat(recording.schema().fingerprint()).isEqualTo(Match.SCHEMA.fingerprint());
        assertThat(recording.ticksPerSecond()).isEqualTo(30);
        assertThat(recording.firstTick()).isEqualTo(1);
        assertThat(recording.lastTick()).isEqualTo(TICKS);
        assertThat(recording.skippedTicks() + recording.inexactTicks() + recording.unreadBytes())
                .isZero();
        assertThat(recording.keyframeTicks()).containsExactly(1, 21, 41, 61, 81, 101, 121, 141, 161, 181);
    }

    @Test
    void aSeekToAnyTickGivesItsStateAndPlaysOnWithTheSameEvents() throws IOException {
        for (long tick = TICKS; tick >= 1; tick--) {
            Playback playback = recording.seek(tick);
            assertThat(playback.tick()).isEqualTo(tick);
            assertThat(Views.state(playback.replica())).isEqualTo(live.states.get(tick));

            Views rest = Views.of(playback);
            assertThat(rest.states).isEqualTo(live.states.tailMap(tick, false));
            assertThat(rest.callbacks).isEqualTo(live.callbacks.tailMap(tick, false));
        }
    }

    @Test
    void aSeekOutsideTheRecordingStopsAtItsEdge() throws IOException {
        try (Playback before = recording.seek(0);
                Playback after = recording.seek(Long.MAX_VALUE)) {
            assertThat(before.replica().actorCount()).isZero();
            assertThat(before.step()).isTrue();
            assertThat(after.tick()).isEqualTo(TICKS);
            assertThat(after.step()).isFalse();
        }
    }

    @Test
    void theGamesOwnPropertiesReadActorsAndEvents() throws IOException {
        List<String> shouts = new ArrayList<>();
        try (Recording typed = Recording.open(file, Match.SCHEMA);
                Playback playback = typed.play()) {
            playback.setListener(new ReplicaListener() {
                @Override
                public void onEvent(long actor, Payload event, long tick) {
                    if (event.type().equals(Match.SHOUT)) {
                        float x = Match.POSITION.x().get(playback.replica(), Match.AT.get(event));
                        assertThat(x).isEqualTo(1.5f * (float) tick);
                        assertThat(Match.WORDS.get(event)).isEqualTo("höh " + (tick - 1));
                        assertThatThrownBy(() -> Match.LOUDNESS.get(event)).hasMessageContaining("wrong layout");
                        shouts.add(Match.WORDS.get(event));
                    }
                }
            });
            playback.advanceTo(50);
        }

        assertThat(shouts).hasSizeGreaterThan(5).doesNotHaveDuplicates();
    }

    @Test
    void otherLayoutsAreRefusedByName() {
        RepLayout.Builder other = RepLayout.builder("Player");
        other.add("mana", Types.int8());

        assertThatThrownBy(() -> Recording.open(file, Schema.of(other.build())))
                .isInstanceOf(SchemaException.class)
                .hasMessageContaining("Player");
    }

    @Test
    void aCallbackThatThrowsEndsThePlayback() throws IOException {
        try (Playback playback = recording.play()) {
            playback.setListener(new ReplicaListener() {
                @Override
                public void onEvent(long actor, Payload event, long tick) {
                    throw new IllegalArgumentException("the game's own");
                }
            });

            assertThatThrownBy(playback::step).hasMessage("the game's own");
            assertThatThrownBy(playback::step).hasMessageContaining("last step threw");
        }
    }
}
