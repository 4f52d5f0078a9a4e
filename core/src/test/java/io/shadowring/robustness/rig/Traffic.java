package io.shadowring.robustness.rig;

import io.shadowring.Receipt;
import io.shadowring.server.Connection;
import io.shadowring.server.SendResult;
import io.shadowring.server.Sender;
import io.shadowring.server.World;
import java.util.ArrayList;
import java.util.List;
import java.util.Queue;
import java.util.SplittableRandom;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.atomic.AtomicLong;
import org.agrona.concurrent.UnsafeBuffer;

/**
 * Clients that any number of threads serve while the game thread commits. A thread takes whichever client is next, so
 * each connection moves between senders. It leaves the client's answers to whichever thread comes for them, which is also
 * the one that disconnects, so both race with sends.
 */
public final class Traffic implements AutoCloseable {
    /** Checks of a whole actor by clients that have left. */
    public final AtomicLong checks = new AtomicLong();

    public final AtomicLong visits = new AtomicLong();
    public final AtomicLong sends = new AtomicLong();
    public final AtomicLong connects = new AtomicLong();

    /** Answers that arrived while another thread was inside their connection. */
    public final AtomicLong queuedAnswers = new AtomicLong();

    private final World world;
    private final int answersPerDisconnect;
    private final Queue<Client> idle = new ConcurrentLinkedQueue<>();
    private final Queue<Answer> answers = new ConcurrentLinkedQueue<>();

    private record Answer(Connection to, UnsafeBuffer packet) {}

    public Traffic(World world, int clients, int answersPerDisconnect) {
        this.world = world;
        this.answersPerDisconnect = answersPerDisconnect;
        for (int i = 0; i < clients; i++) {
            connect();
        }
    }

    /** Sends to the next client, replacing it if it is closed, and returns whether it was due anything. */
    public boolean serve(Sender sender) {
        Client client = idle.poll();
        if (client == null) {
            return false;
        }
        visits.incrementAndGet();
        client.replica.adoptThread();
        SendResult result = sender.send(client.connection, client.link.toClient());
        if (result == SendResult.SENT) {
            sends.incrementAndGet();
            client.chatter();
            client.answer();
            client.checkAll();
            List<byte[]> packets = new ArrayList<>();
            client.link.toServer().deliver(Injection.into(packets));
            packets.forEach(packet -> answers.add(new Answer(client.connection, new UnsafeBuffer(packet))));
        }
        if (result == SendResult.CLOSED) {
            retire(client);
            connect();
        } else {
            idle.add(client);
        }
        return result == SendResult.SENT;
    }

    /** Delivers a client's answer, now and then disconnecting it too, and returns whether there was one. */
    public boolean deliverAnswer(SplittableRandom random) {
        Answer answer = answers.poll();
        if (answer == null) {
            return false;
        }
        Receipt receipt = answer.to.receive(answer.packet, 0, answer.packet.capacity());
        Game.require(receipt != Receipt.MALFORMED, "an honest answer was called malformed");
        queuedAnswers.addAndGet(receipt == Receipt.QUEUED ? 1 : 0);
        if (random.nextInt(answersPerDisconnect) == 0) {
            answer.to.close();
        }
        return true;
    }

    /** Hands the clients to the game thread's match, once the other threads have stopped. */
    public void handTo(Match match) {
        for (Client client = idle.poll(); client != null; client = idle.poll()) {
            client.replica.adoptThread();
            if (client.connection.isClosed()) {
                retire(client);
            } else {
                checks.addAndGet(client.checks());
                match.clients.add(client);
            }
        }
    }

    @Override
    public void close() {
        idle.forEach(Client::close);
    }

    private void connect() {
        idle.add(new Client(world.connect(Game.SCHEMA), Client.ROUGH, connects.incrementAndGet()));
    }

    private void retire(Client client) {
        checks.addAndGet(client.checks());
        client.close();
    }
}
