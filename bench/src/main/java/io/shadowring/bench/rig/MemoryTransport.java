package io.shadowring.bench.rig;

import io.shadowring.PacketSink;
import io.shadowring.server.Connection;
import io.shadowring.server.Sender;
import java.util.ArrayList;
import java.util.List;

/** The server's side of a transport without sockets, which is the part that is timed. */
abstract class MemoryTransport<C extends MemoryTransport.Endpoint> implements Transport {
    final List<C> clients = new ArrayList<>();

    abstract C connect(int client);

    final void connectAll(int count) {
        for (int client = 0; client < count; client++) {
            clients.add(connect(client));
        }
    }

    @Override
    public final int clients() {
        return clients.size();
    }

    @Override
    public final Connection connection(int client) {
        return clients.get(client).connection;
    }

    @Override
    public final void rejoin(int client) {
        clients.get(client).close();
        clients.set(client, connect(client));
    }

    @Override
    public final void send(Sender sender, int client) {
        Endpoint one = clients.get(client);
        sender.send(one.connection, one.down);
    }

    @Override
    public final void acknowledge() {
        for (int client = 0; client < clients.size(); client++) {
            Endpoint one = clients.get(client);
            one.up.drainTo(one.intoConnection);
        }
    }

    @Override
    public final void close() {
        clients.forEach(Endpoint::close);
    }

    /** A connection with a buffer for each direction. */
    static class Endpoint {
        final Connection connection;
        final PacketBuffer down = new PacketBuffer();
        final PacketBuffer up = new PacketBuffer();
        final PacketSink intoConnection;

        Endpoint(Connection connection) {
            this.connection = connection;
            intoConnection = connection::receive;
        }

        void close() {
            connection.close();
            down.close();
            up.close();
        }
    }
}
