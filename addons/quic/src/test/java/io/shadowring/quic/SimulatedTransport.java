package io.shadowring.quic;

import io.shadowring.layout.Schema;
import io.shadowring.quic.testing.Transport;
import io.shadowring.replica.Replica;
import io.shadowring.replica.ReplicaListener;
import io.shadowring.server.Connection;
import io.shadowring.server.World;
import io.shadowring.testing.Faults;
import io.shadowring.testing.Link;
import java.util.ArrayList;
import java.util.List;

/** The link simulator as a transport. */
class SimulatedTransport implements Transport {
    final List<Link> links = new ArrayList<>();
    private final World world;
    private Faults faults = Faults.NONE;

    SimulatedTransport(World world) {
        this.world = world;
    }

    @Override
    public Client connect(Schema schema, ReplicaListener listener) {
        Connection connection = world.connect(Schema.fromBytes(schema.toBytes()));
        Link link = new Link(connection, new Replica(schema, listener), faults, connection.id());
        links.add(link);
        return new Client(connection, link.replica(), () -> drop(link));
    }

    @Override
    public void setFaults(Faults value) {
        faults = value;
        links.forEach(link -> link.setFaults(value));
    }

    @Override
    public void step() {
        links.forEach(Link::step);
    }

    @Override
    public void close() {
        List.copyOf(links).forEach(this::drop);
    }

    void drop(Link link) {
        links.remove(link);
        link.connection().close();
        link.replica().close();
    }
}
