package io.shadowring.robustness;

import static org.assertj.core.api.Assertions.assertThat;

import io.shadowring.Receipt;
import io.shadowring.replica.Replica;
import io.shadowring.replica.ReplicaConfig;
import io.shadowring.replica.ReplicaListener;
import io.shadowring.robustness.rig.Game;
import io.shadowring.robustness.rig.Match;
import io.shadowring.robustness.rig.ServerPackets;
import io.shadowring.server.Connection;
import io.shadowring.testing.DesyncChecker;
import io.shadowring.testing.Faults;
import io.shadowring.testing.Link;
import org.agrona.concurrent.UnsafeBuffer;
import org.junit.jupiter.api.Test;

class ForgedFragmentTest {
    private static final int FRAGMENT_BYTES = 64;

    @Test
    void aMalformedRecordOfOneFragmentDoesNotTakeOverItsLane() {
        try (Match match = new Match(24, 1);
                Replica replica = new Replica(Game.SCHEMA)) {
            Connection connection = match.world.connect(Game.SCHEMA);
            Link link = new Link(connection, replica, Faults.NONE, 0);
            assertThat(feedFirstFragment(replica, 0, 1_000_000, 1)).isEqualTo(Receipt.MALFORMED);
            for (int tick = 0; tick < 110; tick++) {
                if (tick < 100) {
                    match.churn.tick();
                } else {
                    match.churn.rest();
                }
                link.step();
            }
            assertThat(DesyncChecker.compare(match.world, connection, replica)).isEmpty();
        }
    }

    @Test
    void fragmentsOfEverySizeInEveryLaneLeaveMemoryNearItsCap() {
        ReplicaConfig config = ReplicaConfig.defaults().withMaxOffHeapBytes(ServerPackets.CAP);
        try (Replica replica = new Replica(Game.SCHEMA, ReplicaListener.NONE, config)) {
            long transfer = 0;
            for (int length = 200; length < ServerPackets.CAP; length += length / 8) {
                for (int lane = 0; lane < 64; lane++) {
                    feedFirstFragment(replica, lane, transfer++, length);
                }
                for (int lane = 0; lane < 64; lane++) {
                    feedFirstFragment(replica, lane, transfer++, 2 * FRAGMENT_BYTES);
                }
            }
            assertThat(replica.offHeapBytes()).isLessThanOrEqualTo(ServerPackets.MOST_MAPPED);
        }
    }

    private static Receipt feedFirstFragment(Replica replica, int lane, long transfer, int recordBytes) {
        Forgery packet = new Forgery(Forgery.FRAGMENT, 0, transfer, lane, transfer, recordBytes, FRAGMENT_BYTES, 0);
        for (int i = 0; i < Math.min(FRAGMENT_BYTES, recordBytes); i++) {
            packet.bits(0xFF, 8);
        }
        UnsafeBuffer bytes = packet.finish();
        return replica.receive(bytes, 0, bytes.capacity());
    }
}
