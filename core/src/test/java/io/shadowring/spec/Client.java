package io.shadowring.spec;

import static org.assertj.core.api.Assertions.assertThat;

import io.shadowring.Receipt;
import io.shadowring.replica.Replica;
import io.shadowring.server.Connection;
import io.shadowring.server.World;
import io.shadowring.testing.Faults;
import io.shadowring.testing.Link;
import java.util.ArrayList;
import java.util.List;

/** A connection and its replica, whose packets move by hand or over a {@link Link}. */
final class Client {
    final Connection connection;
    final Replica replica;
    final Calls calls = new Calls();
    final Link link;

    /** Every packet that the server has made for it. */
    final Packets wire = new Packets();

    private final Runnable check;
    private final int packetSize;

    Client(World world, long seed, Runnable check) {
        this.check = check;
        packetSize = world.config().packetSize();
        connection = world.connect(world.schema());
        replica = new Replica(world.schema(), calls);
        link = new Link(connection, replica, Faults.NONE, seed);
    }

    /** Takes the packets that the server has for it now. */
    Packets send() {
        Packets packets = new Packets();
        connection.send(packets);
        packets.forEach((buffer, offset, length) -> assertThat(length).isLessThanOrEqualTo(packetSize));
        packets.forEach(wire);
        return packets;
    }

    /** Gives the replica packets, in the order named, and checks after each that its actors are whole. */
    List<Receipt> deliver(Packets... batches) {
        List<Receipt> receipts = new ArrayList<>();
        for (Packets batch : batches) {
            batch.forEach((buffer, offset, length) -> {
                receipts.add(replica.receive(buffer, offset, length));
                check.run();
            });
        }
        return receipts;
    }

    /** Takes the acks and events that the replica has for the server now. */
    Packets reply() {
        Packets packets = new Packets();
        replica.send(packets);
        return packets;
    }

    /** Gives the server the replica's packets. */
    void answer(Packets reply) {
        reply.forEach(connection::receive);
    }

    /** Delivers packets, and their acks at once. */
    void deliverAndAck(Packets... batches) {
        deliver(batches);
        answer(reply());
    }

    /** One tick over its link. Returns what the server sent. */
    Packets exchange() {
        Packets packets = send();
        packets.forEach(link.toClient());
        link.toClient().deliver(replica::receive);
        replica.send(link.toServer());
        link.toServer().deliver(connection::receive);
        return packets;
    }
}
