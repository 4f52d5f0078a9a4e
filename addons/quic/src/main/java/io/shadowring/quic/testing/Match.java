package io.shadowring.quic.testing;

import io.shadowring.Counter;
import io.shadowring.layout.Audience;
import io.shadowring.layout.EventType;
import io.shadowring.layout.EventType.Delivery;
import io.shadowring.layout.EventType.Direction;
import io.shadowring.layout.IntProperty;
import io.shadowring.layout.RepLayout;
import io.shadowring.layout.Schema;
import io.shadowring.layout.StringProperty;
import io.shadowring.layout.Types;
import io.shadowring.quic.testing.Transport.Client;
import io.shadowring.replica.ReplicaListener;
import io.shadowring.server.World;
import io.shadowring.testing.Desync;
import io.shadowring.testing.DesyncChecker;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;
import java.util.function.BooleanSupplier;

/** A small game on a transport, which checks on every tick that replicas hold whole actors and no packet is damaged. */
final class Match implements AutoCloseable {
    static final int STORY_BYTES = 60_000;

    private static final RepLayout.Builder UNIT_FIELDS = RepLayout.builder("Unit");
    static final IntProperty HEALTH = UNIT_FIELDS.add("health", Types.int32());
    static final IntProperty SECRET = UNIT_FIELDS.add("secret", Types.int32(), Audience.OWNER);
    static final RepLayout UNIT = UNIT_FIELDS.build();

    private static final RepLayout.Builder BOOK_FIELDS = RepLayout.builder("Book");
    static final StringProperty STORY = BOOK_FIELDS.add("story", Types.string(STORY_BYTES));
    static final RepLayout BOOK = BOOK_FIELDS.build();

    private static final RepLayout.Builder NEWS_FIELDS = RepLayout.builder("News");
    static final IntProperty NEWS_NUMBER = NEWS_FIELDS.add("number", Types.int32());
    static final EventType NEWS = new EventType(NEWS_FIELDS.build(), Direction.TO_CLIENT, Delivery.RELIABLE);

    private static final RepLayout.Builder ORDER_FIELDS = RepLayout.builder("Order");
    static final IntProperty ORDER_NUMBER = ORDER_FIELDS.add("number", Types.int32());
    static final EventType ORDER = new EventType(ORDER_FIELDS.build(), Direction.TO_SERVER, Delivery.RELIABLE);

    static final Schema SCHEMA = Schema.of(List.of(UNIT, BOOK), List.of(NEWS, ORDER));

    private static final int UNITS = 100;
    private static final int PATIENCE_TICKS = 10_000;

    final World world = new World(SCHEMA);
    final Transport transport;
    final long[] units = new long[UNITS];
    final SplittableRandom random = new SplittableRandom(1);
    /** The numbers of the orders that the server has taken. */
    final List<Integer> orders = new ArrayList<>();

    private final List<Client> clients = new ArrayList<>();
    private final DesyncChecker checker = new DesyncChecker(world);

    Match(Transport.Factory factory) throws IOException {
        try {
            transport = factory.serve(world);
        } catch (IOException | RuntimeException e) {
            world.close();
            throw e;
        }
        for (int i = 0; i < UNITS; i++) {
            units[i] = world.spawn(UNIT);
        }
    }

    static void require(boolean kept, String breach) {
        if (!kept) {
            throw new AssertionError(breach);
        }
    }

    Client join() throws IOException {
        return join(ReplicaListener.NONE);
    }

    Client join(ReplicaListener listener) throws IOException {
        Client client = transport.connect(SCHEMA, listener);
        clients.add(client);
        checker.watch(client.connection(), client.replica());
        return client;
    }

    /** Disconnects a client, and waits until the server has closed its connection. */
    void leave(Client client) {
        clients.remove(client);
        client.leave().run();
        for (int i = 0; !client.connection().isClosed(); i++) {
            require(i < PATIENCE_TICKS, "the connection of a client that left was never closed");
            commitAndStep();
        }
    }

    /** Runs ticks that change units and replace some. */
    void play(int ticks) {
        for (int tick = 0; tick < ticks; tick++) {
            int replaced = random.nextInt(UNITS);
            world.despawn(units[replaced]);
            units[replaced] = world.spawn(UNIT);
            for (int i = 0; i < UNITS / 10; i++) {
                long unit = units[random.nextInt(UNITS)];
                HEALTH.set(world, unit, random.nextInt());
                SECRET.set(world, unit, random.nextInt());
            }
            tick();
        }
    }

    void tick() {
        commitAndStep();
        requireNone(checker.checkWholeActors());
        for (Client client : clients) {
            require(!client.connection().isClosed(), "the transport closed " + client.connection());
            long malformed = client.connection().counter(Counter.DROPPED_MALFORMED)
                    + client.replica().counter(Counter.DROPPED_MALFORMED);
            require(malformed == 0, "a packet was damaged, or was of another session: " + client.connection());
        }
    }

    void tickUntil(BooleanSupplier done, String breach) {
        int ticks = 0;
        do {
            require(ticks++ < PATIENCE_TICKS, breach + ": ticks=" + PATIENCE_TICKS);
            tick();
        } while (!done.getAsBoolean());
    }

    /** Runs quiet ticks until every client has acknowledged everything, and checks that each is then exact. */
    void settle() {
        tickUntil(
                () -> clients.stream()
                        .allMatch(client -> client.connection().isSettled()
                                && client.replica().areEventsSettled()),
                "the clients never settled");
        clients.forEach(client -> requireNone(DesyncChecker.compare(world, client.connection(), client.replica())));
    }

    @Override
    public void close() {
        try (world) {
            transport.close();
        }
    }

    private void commitAndStep() {
        world.commit();
        checker.recordCommit();
        transport.step();
        world.events().poll((from, actor, event) -> orders.add(ORDER_NUMBER.get(event)));
    }

    private static void requireNone(List<Desync> found) {
        if (!found.isEmpty()) {
            throw new AssertionError("a replica differs in " + found.size() + " ways, the first: " + found.get(0));
        }
    }
}
