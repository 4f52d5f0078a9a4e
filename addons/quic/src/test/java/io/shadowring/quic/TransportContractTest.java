package io.shadowring.quic;

import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.shadowring.layout.Schema;
import io.shadowring.quic.testing.Transport;
import io.shadowring.quic.testing.TransportContract;
import io.shadowring.replica.ReplicaListener;
import io.shadowring.testing.Link;
import io.shadowring.testing.Pipe;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class TransportContractTest {
    @ParameterizedTest
    @EnumSource
    void theSimulatorKeepsTheContract(TransportContract clause) throws IOException {
        clause.check(SimulatedTransport::new);
    }

    @ParameterizedTest
    @EnumSource
    void quicKeepsTheContract(TransportContract clause) throws IOException {
        clause.check(QuicTransport::new);
    }

    @Test
    void aTransportThatCutsLongPacketsIsCaught() {
        assertBreaks(TransportContract.PACKETS_OF_THE_FULL_SIZE_ARRIVE_INTACT, world -> new SimulatedTransport(world) {
            @Override
            public void step() {
                for (Link link : links) {
                    link.connection()
                            .send((bytes, at, length) -> link.replica().receive(bytes, at, Math.min(length, 1156)));
                    link.replica().send(link.connection()::receive);
                }
            }
        });
    }

    @Test
    void aTransportThatSwapsClientsIsCaught() {
        assertBreaks(TransportContract.EACH_CLIENT_GETS_ONLY_ITS_OWN_PACKETS, world -> new SimulatedTransport(world) {
            @Override
            public void step() {
                for (int i = 0; i < links.size(); i++) {
                    Link other = links.get((i + 1) % links.size());
                    links.get(i).connection().send(other.replica()::receive);
                    other.replica().send(links.get(i).connection()::receive);
                }
            }
        });
    }

    @Test
    void aTransportThatGivesLatePacketsToTheNextSessionIsCaught() {
        assertBreaks(
                TransportContract.A_RECONNECT_GETS_NO_PACKET_OF_THE_OLD_SESSION,
                world -> new SimulatedTransport(world) {
                    private final List<Pipe> late = new ArrayList<>();

                    @Override
                    void drop(Link link) {
                        late.add(link.toClient());
                        super.drop(link);
                    }

                    @Override
                    public void step() {
                        super.step();
                        links.forEach(link -> late.forEach(pipe -> pipe.deliver(link.replica()::receive)));
                    }
                });
    }

    @Test
    void aTransportThatSkipsTheSchemaCheckIsCaught() {
        assertBreaks(
                TransportContract.ANOTHER_SCHEMA_IS_REFUSED_BY_THE_NAME_OF_ITS_PROPERTY,
                world -> new SimulatedTransport(world) {
                    @Override
                    public Client connect(Schema schema, ReplicaListener listener) {
                        return super.connect(world.schema(), listener);
                    }
                });
    }

    private static void assertBreaks(TransportContract clause, Transport.Factory broken) {
        assertThatThrownBy(() -> clause.check(broken)).isInstanceOf(AssertionError.class);
    }
}
