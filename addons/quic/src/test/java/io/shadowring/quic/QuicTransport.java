package io.shadowring.quic;

import io.shadowring.layout.Schema;
import io.shadowring.quic.testing.FaultyRelay;
import io.shadowring.quic.testing.Transport;
import io.shadowring.replica.ReplicaListener;
import io.shadowring.server.World;
import io.shadowring.testing.Faults;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.locks.LockSupport;

/** QUIC on loopback, through a faulty relay. */
final class QuicTransport implements Transport {
    private static final Duration TICK = Duration.ofMillis(2);

    private final QuicServer<String> server;
    private final FaultyRelay relay;
    private final List<QuicClient> clients = new ArrayList<>();

    QuicTransport(World world) throws IOException {
        server = QuicServer.builder(world, Game.CERTIFICATE, (token, from) -> Optional.of(token))
                .start();
        relay = new FaultyRelay(server.address(), TICK, 1);
    }

    @Override
    public Client connect(Schema schema, ReplicaListener listener) throws IOException {
        QuicClient client = QuicClient.builder(schema, "player")
                .pin(Game.CERTIFICATE.pin())
                .listener(replica -> listener)
                .connect(relay.address());
        clients.add(client);
        server.poll();
        return new Client(server.sessionAt(server.sessionCount() - 1).connection(), client.replica(), () -> {
            clients.remove(client);
            client.close();
        });
    }

    @Override
    public void setFaults(Faults faults) {
        relay.setFaults(faults);
    }

    @Override
    public void step() {
        server.flush();
        LockSupport.parkNanos(TICK.toNanos());
        for (QuicClient client : clients) {
            client.poll();
            client.flush();
        }
        server.poll();
    }

    @Override
    public void close() {
        relay.setFaults(Faults.NONE);
        server.close();
        clients.forEach(QuicClient::close);
        relay.close();
    }
}
