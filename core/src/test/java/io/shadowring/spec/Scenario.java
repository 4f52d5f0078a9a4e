package io.shadowring.spec;

import static io.shadowring.spec.Game.SCHEMA;
import static org.assertj.core.api.Assertions.assertThat;

import io.shadowring.Counter;
import io.shadowring.layout.RepLayout;
import io.shadowring.layout.Schema;
import io.shadowring.server.World;
import io.shadowring.server.WorldConfig;
import io.shadowring.testing.DesyncChecker;
import io.shadowring.testing.Faults;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;

/**
 * A world and its clients, stepped by hand. Whatever a test does, every replica is checked for whole actors and balanced
 * callbacks, and no honest packet may be taken for a malformed one.
 */
abstract class Scenario {
    private static final int MOST_TICKS_TO_SETTLE = 5000;

    World world;

    private final List<Client> clients = new ArrayList<>();
    private DesyncChecker checker;
    private boolean checking;

    /** The default settings, in a world that is small enough to make hundreds of times. */
    static WorldConfig.Builder config() {
        return WorldConfig.builder().maxActors(2048);
    }

    /** Every order of the numbers below a count. */
    static List<List<Integer>> orders(int count) {
        if (count == 0) {
            return List.of(List.of());
        }
        List<List<Integer>> all = new ArrayList<>();
        for (List<Integer> shorter : orders(count - 1)) {
            for (int place = 0; place < count; place++) {
                List<Integer> order = new ArrayList<>(shorter);
                order.add(place, count - 1);
                all.add(order);
            }
        }
        return all;
    }

    @BeforeEach
    final void restart() {
        restart(config());
    }

    final void restart(WorldConfig.Builder config) {
        restart(SCHEMA, config);
    }

    final void restart(RepLayout... layouts) {
        restart(Schema.of(layouts), config());
    }

    /** Replaces the world with an empty one that has no clients. */
    final void restart(Schema schema, WorldConfig.Builder config) {
        closeAll();
        world = new World(schema, config.build());
        checker = new DesyncChecker(world);
        checking = true;
    }

    @AfterEach
    final void closeAll() {
        clients.forEach(client -> client.replica.close());
        clients.clear();
        if (world != null) {
            world.close();
        }
    }

    /** Until the next restart, checks replicas only once they have settled, which is far quicker in a busy world. */
    final void checkOnlyWhenSettled() {
        checking = false;
    }

    /** Connects a client on a perfect link. */
    final Client connect() {
        return connect(Faults.NONE, 0);
    }

    final Client connect(Faults faults, long seed) {
        Client client = new Client(world, seed, this::checkWholeActors);
        client.link.setFaults(faults);
        checker.watch(client.connection, client.replica);
        clients.add(client);
        return client;
    }

    /** Connects a client, settles, and forgets the callbacks of its joining. */
    final Client join() {
        Client client = connect();
        settle();
        client.calls.clear();
        return client;
    }

    final long[] spawn(RepLayout layout, int count) {
        return LongStream.range(0, count).map(unused -> world.spawn(layout)).toArray();
    }

    /** Commits, and moves no packets. */
    final long commit() {
        long tick = world.commit();
        if (checking) {
            checker.recordCommit();
        }
        return tick;
    }

    /** Commits, and takes one client's packets without delivering them. */
    final Packets commitAndHold(Client client) {
        commit();
        return client.send();
    }

    /** Commits, and drops one client's packets, of which there must be some. */
    final void commitAndDrop(Client client) {
        assertThat(commitAndHold(client).count()).as("packets to drop").isPositive();
    }

    /** Commits until the server has something for a client, and takes that without delivering it. */
    final Packets awaitPackets(Client client) {
        for (int i = 0; i < MOST_TICKS_TO_SETTLE; i++) {
            Packets packets = commitAndHold(client);
            if (packets.count() > 0) {
                return packets;
            }
        }
        throw new AssertionError("the server sent nothing");
    }

    /** Commits, moves every client's packets over its link, and returns the bytes that the server sent. */
    final int tick() {
        commit();
        int bytes =
                clients.stream().mapToInt(client -> client.exchange().bytes()).sum();
        checkWholeActors();
        return bytes;
    }

    final int ticks(int count) {
        return IntStream.range(0, count).map(unused -> tick()).sum();
    }

    /** Runs until all is acknowledged, then checks that every replica is exact and that traffic has stopped. */
    final void settle() {
        for (int i = 0, calm = 0; calm < 3; i++) {
            assertThat(i).as("ticks without settling").isLessThan(MOST_TICKS_TO_SETTLE);
            boolean silent = tick() == 0;
            // A connection with a send interval is settled only in the ticks of its passes.
            calm = silent ? calm + (open().allMatch(client -> client.link.isSettled()) ? 1 : 0) : 0;
        }
        open().forEach(client -> {
            assertThat(DesyncChecker.compare(world, client.connection, client.replica))
                    .isEmpty();
            assertThat(client.replica.counter(Counter.DROPPED_MALFORMED)).isZero();
            assertThat(client.connection.counter(Counter.DROPPED_MALFORMED)).isZero();
        });
    }

    /**
     * Plays edits a tick each, once for every choice of which ticks' packets arrive, lose their ack, or are dropped.
     * Each play starts from a new world, and ends settled.
     */
    final void underEveryLoss(Supplier<Play> script) {
        for (int choice = 0, choices = 1; choice < choices; choice++) {
            restart();
            Play play = script.get();
            choices = (int) Math.pow(3, play.edits().size());
            int fates = choice;
            for (Runnable edit : play.edits()) {
                edit.run();
                Packets packets = commitAndHold(play.client());
                if (fates % 3 == 0) {
                    play.client().deliverAndAck(packets);
                } else if (fates % 3 == 1) {
                    play.client().deliver(packets);
                    play.client().reply();
                }
                fates /= 3;
            }
            settle();
            play.outcome().run();
        }
    }

    /** Edits that a client watches, and the assertions that must hold once it has settled. */
    record Play(Client client, List<Runnable> edits, Runnable outcome) {}

    private Stream<Client> open() {
        return clients.stream().filter(client -> !client.connection.isClosed());
    }

    private void checkWholeActors() {
        if (checking) {
            assertThat(checker.checkWholeActors()).isEmpty();
        }
    }
}
