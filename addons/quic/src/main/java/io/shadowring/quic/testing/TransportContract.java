package io.shadowring.quic.testing;

import static io.shadowring.layout.ActorReader.NO_ACTOR;
import static io.shadowring.quic.testing.Match.require;

import io.shadowring.layout.Payload;
import io.shadowring.layout.RepLayout;
import io.shadowring.layout.Schema;
import io.shadowring.layout.Types;
import io.shadowring.quic.testing.Transport.Client;
import io.shadowring.replica.ReplicaListener;
import io.shadowring.testing.Faults;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;

/**
 * What the engine needs of a transport, as checks for any test framework. With JUnit:
 *
 * <pre>{@code
 * @ParameterizedTest
 * @EnumSource
 * void myTransportKeepsTheContract(TransportContract clause) throws IOException {
 *     clause.check(MyTransport::new);
 * }
 * }</pre>
 */
public enum TransportContract {
    EARLY_AND_LATE_JOINERS_BECOME_EXACT,
    ACTORS_STAY_WHOLE_UNDER_LOSS_DUPLICATION_AND_REORDERING,
    PACKETS_OF_THE_FULL_SIZE_ARRIVE_INTACT,
    RELIABLE_EVENTS_ARRIVE_ONCE_AND_IN_ORDER_BOTH_WAYS,
    EACH_CLIENT_GETS_ONLY_ITS_OWN_PACKETS,
    CLIENTS_RECOVER_FROM_A_BLACKOUT,
    A_RECONNECT_GETS_NO_PACKET_OF_THE_OLD_SESSION,
    ANOTHER_SCHEMA_IS_REFUSED_BY_THE_NAME_OF_ITS_PROPERTY;

    private static final Faults BAD = new Faults(0.2, 0.05, 4, 3);

    /**
     * Plays a short match on a new world and transport.
     *
     * @throws AssertionError saying how the transport broke this clause
     */
    public void check(Transport.Factory transport) throws IOException {
        try (Match match = new Match(transport)) {
            switch (this) {
                case EARLY_AND_LATE_JOINERS_BECOME_EXACT -> joiners(match);
                case ACTORS_STAY_WHOLE_UNDER_LOSS_DUPLICATION_AND_REORDERING -> faults(match);
                case PACKETS_OF_THE_FULL_SIZE_ARRIVE_INTACT -> fullPackets(match);
                case RELIABLE_EVENTS_ARRIVE_ONCE_AND_IN_ORDER_BOTH_WAYS -> events(match);
                case EACH_CLIENT_GETS_ONLY_ITS_OWN_PACKETS -> owners(match);
                case CLIENTS_RECOVER_FROM_A_BLACKOUT -> blackout(match);
                case A_RECONNECT_GETS_NO_PACKET_OF_THE_OLD_SESSION -> reconnect(match);
                case ANOTHER_SCHEMA_IS_REFUSED_BY_THE_NAME_OF_ITS_PROPERTY -> otherSchema(match);
            }
            match.settle();
        }
    }

    private static void joiners(Match match) throws IOException {
        match.join();
        match.play(30);
        match.join();
        match.play(30);
    }

    private static void faults(Match match) throws IOException {
        match.join();
        match.join();
        match.transport.setFaults(BAD);
        match.play(200);
    }

    private static void fullPackets(Match match) throws IOException {
        match.join();
        StringBuilder story = new StringBuilder();
        match.random.ints(Match.STORY_BYTES, 'a', 'z').forEach(story::appendCodePoint);
        Match.STORY.set(match.world, match.world.spawn(Match.BOOK), story);
        match.play(10);
    }

    private static void events(Match match) throws IOException {
        List<Integer> news = new ArrayList<>();
        Client client = match.join(new ReplicaListener() {
            @Override
            public void onEvent(long actor, Payload event, long tick) {
                news.add(Match.NEWS_NUMBER.get(event));
            }
        });
        match.transport.setFaults(BAD);
        List<Integer> sent = IntStream.range(0, 100).boxed().toList();
        for (int number : sent) {
            Payload down = match.world.events().start(Match.NEWS);
            Match.NEWS_NUMBER.set(down, number);
            match.world.events().send(client.connection(), down);
            Payload up = client.replica().startEvent(Match.ORDER);
            Match.ORDER_NUMBER.set(up, number);
            client.replica().sendEvent(NO_ACTOR, up);
            match.play(1);
        }
        match.settle();
        match.tickUntil(() -> match.orders.size() >= sent.size(), "the client's events did not all arrive");
        require(news.equals(sent), "the client got other events than were sent: " + news);
        require(match.orders.equals(sent), "the server got other events than were sent: " + match.orders);
    }

    private static void owners(Match match) throws IOException {
        List<Client> clients = List.of(match.join(), match.join(), match.join());
        for (int round = 0; round < 4; round++) {
            for (long unit : match.units) {
                match.world.setOwner(
                        unit, clients.get(match.random.nextInt(clients.size())).connection());
            }
            match.play(15);
        }
    }

    private static void blackout(Match match) throws IOException {
        match.join();
        match.play(10);
        match.transport.setFaults(Faults.NONE.withLoss(1));
        match.play(100);
        match.transport.setFaults(Faults.NONE);
    }

    private static void reconnect(Match match) throws IOException {
        match.transport.setFaults(Faults.NONE.withRoundTrip(12).withJitter(6));
        for (int round = 0; round < 3; round++) {
            Client client = match.join();
            for (long unit : match.units) {
                match.world.setOwner(unit, client.connection());
            }
            match.play(30);
            match.leave(client);
        }
        match.join();
        match.play(30);
    }

    private static void otherSchema(Match match) throws IOException {
        RepLayout.Builder unit = RepLayout.builder("Unit");
        unit.add("health", Types.int16());
        Schema other = Schema.of(List.of(unit.build(), Match.BOOK), Match.SCHEMA.events());
        String refusal = "it was accepted";
        try {
            match.transport.connect(other, ReplicaListener.NONE);
        } catch (IOException | RuntimeException e) {
            refusal = String.valueOf(e.getMessage());
        }
        require(refusal.contains("health"), "a client with another type of health was not told so: " + refusal);
        require(match.world.connectionCount() == 0, "a refused client has a connection");
        match.join();
    }
}
