package io.shadowring.spec;

import static io.shadowring.spec.Game.CRATE;
import static io.shadowring.spec.Game.HEALTH;
import static io.shadowring.spec.Game.HEAT;
import static io.shadowring.spec.Game.NAME;
import static io.shadowring.spec.Game.SCHEMA;
import static io.shadowring.spec.Game.SCROLL;
import static io.shadowring.spec.Game.TEXT;
import static io.shadowring.spec.Game.UNIT;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import io.shadowring.Counter;
import io.shadowring.Receipt;
import io.shadowring.replica.Replica;
import io.shadowring.replica.ReplicaConfig;
import io.shadowring.replica.ReplicaListener;
import io.shadowring.server.ByteProfile;
import io.shadowring.server.Sender;
import io.shadowring.testing.Faults;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import jdk.jfr.Recording;
import jdk.jfr.consumer.RecordedEvent;
import jdk.jfr.consumer.RecordingFile;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Counters, byte profiles and flight events say what the engine did. */
class MonitoringTest extends Scenario {
    @Test
    void bothSidesCountThePacketsAndBytesThatCrossed() {
        long unit = world.spawn(UNIT);
        Client client = join();
        HEALTH.set(world, unit, 1);
        Packets twice = commitAndHold(client);
        client.deliverAndAck(twice, twice);

        assertThat(client.connection.counter(Counter.PACKETS_SENT)).isEqualTo(client.wire.count());
        assertThat(client.connection.counter(Counter.BYTES_SENT)).isEqualTo(client.wire.bytes());
        assertThat(client.replica.counter(Counter.PACKETS_RECEIVED)).isEqualTo(client.wire.count() + 1);
        assertThat(client.replica.counter(Counter.BYTES_RECEIVED)).isEqualTo(client.wire.bytes() + twice.bytes());
        assertThat(client.replica.counter(Counter.DROPPED_DUPLICATE)).isOne();
        assertThat(client.connection.counter(Counter.BYTES_RECEIVED))
                .isPositive()
                .isEqualTo(client.replica.counter(Counter.BYTES_SENT));
    }

    @Test
    void aWorldSumsItsConnectionsPastOnesToo() {
        world.spawn(UNIT);
        Client gone = join();
        gone.connection.close();
        Client present = join();

        assertThat(world.counter(Counter.BYTES_SENT)).isEqualTo(gone.wire.bytes() + present.wire.bytes());
        assertThat(gone.connection.offHeapBytes()).isZero();
    }

    @Test
    void aPacketTooLateOrTooLargeForTheReplicaIsCountedByReason() {
        long scroll = world.spawn(SCROLL);
        Client client = join();
        TEXT.set(world, scroll, "late");
        Packets late = commitAndHold(client);
        ticks(70);
        world.spawn(CRATE);
        tick();

        assertThat(client.deliver(late)).containsExactly(Receipt.STALE);
        assertThat(client.replica.counter(Counter.DROPPED_STALE)).isOne();
        try (Replica small = new Replica(
                SCHEMA, ReplicaListener.NONE, ReplicaConfig.defaults().withMaxOffHeapBytes(50_000))) {
            client.wire.only(0).forEach(small::receive);
            assertThat(small.counter(Counter.DROPPED_NO_ROOM)).isOne();
            assertThat(small.actorCount()).isZero();
        }
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 2, 7, 30})
    void theRoundTripIsMeasuredInTicks(int roundTrip) {
        world.spawn(UNIT);
        Client client = connect(Faults.NONE.withRoundTrip(roundTrip), 0);
        assertThat(client.connection.roundTripTicks()).isZero();

        settle();

        assertThat(client.connection.roundTripTicks()).isEqualTo((float) roundTrip);
    }

    @Test
    void aProfileGivesBytesByLayoutAndPropertyAndChangesNoPacket() {
        long unit = world.spawn(UNIT);
        Client profiled = connect();
        Client plain = join();
        Sender sender = world.newSender();
        ByteProfile profile = sender.startProfile();

        for (int i = 1; i <= 11; i++) {
            HEAT.set(world, unit, (float) i);
            NAME.set(world, unit, Character.toString('a' + i).repeat(20));
            commit();
            if (i == 11) {
                sender.stopProfile();
            }
            Packets packets = new Packets();
            sender.send(profiled.connection, packets);
            profiled.deliverAndAck(packets);
            assertThat(packets.hex()).isEqualTo(plain.exchange().hex());
        }

        assertThat(profile.records(UNIT)).isEqualTo(10);
        assertThat(profile.records(CRATE)).isZero();
        assertThat(profile.bytes(UNIT, HEAT.cmd())).isEqualTo(10 * 4);
        assertThat(profile.bytes(UNIT, NAME.cmd())).isBetween(200.0, 220.0);
        assertThat(profile.bytes(UNIT, HEALTH.cmd())).isZero();
        assertThat(profile.bytes(UNIT)).isBetween(240.0, 290.0);
    }

    @Test
    void aFlightRecordingHasEachCommitAndSend(@TempDir Path directory) throws IOException {
        Path file = directory.resolve("ticks.jfr");
        Client client = join();
        int bytes;
        try (Recording recording = new Recording()) {
            recording.enable("io.shadowring.Commit");
            recording.enable("io.shadowring.Send");
            recording.start();
            spawn(CRATE, 3);
            bytes = tick();
            tick();
            recording.dump(file);
        }

        List<RecordedEvent> events = RecordingFile.readAllEvents(file);
        assertThat(events)
                .filteredOn(event -> event.getEventType().getName().equals("io.shadowring.Commit"))
                .extracting(
                        event -> event.getLong("tick"),
                        event -> event.getInt("actors"),
                        event -> event.getInt("connections"))
                .containsExactly(tuple(world.tick() - 1, 3, 1), tuple(world.tick(), 3, 1));
        assertThat(events)
                .filteredOn(event -> event.getEventType().getName().equals("io.shadowring.Send"))
                .extracting(event -> event.getLong("connection"), event -> event.getLong("bytes"))
                .containsExactly(tuple(client.connection.id(), (long) bytes), tuple(client.connection.id(), 0L));
    }
}
