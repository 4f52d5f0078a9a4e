package io.shadowring.spec;

import static io.shadowring.spec.Game.CRATE;
import static io.shadowring.spec.Game.HIT;
import static io.shadowring.spec.Game.NOISE;
import static io.shadowring.spec.Game.PLACE;
import static io.shadowring.spec.Game.ROUGH;
import static io.shadowring.spec.Game.SCOUT;
import static io.shadowring.spec.Game.SCROLL;
import static io.shadowring.spec.Game.SPARK;
import static io.shadowring.spec.Game.TEXT;
import static io.shadowring.spec.Game.WEIGHT;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import io.shadowring.Counter;
import io.shadowring.layout.FloatProperty;
import io.shadowring.layout.Relevance;
import io.shadowring.server.WorldConfig;
import java.util.Arrays;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A connection's budget is kept, and shared so that nothing starves. */
class BudgetTest extends Scenario {
    private static final int ACTORS = 400;

    @ParameterizedTest
    @ValueSource(ints = {1200, 1300, 4000})
    void stateNeverExceedsTheBudget(int budget) {
        assertWithinBudget(budget, false, false);
    }

    @ParameterizedTest
    @ValueSource(ints = {1200, 1300, 4000})
    void stateAndEventsTogetherNeverExceedTheBudget(int budget) {
        assertWithinBudget(budget, true, false);
    }

    @ParameterizedTest
    @ValueSource(ints = {1200, 1300, 4000})
    void stateEventsAndFragmentsTogetherNeverExceedTheBudget(int budget) {
        assertWithinBudget(budget, true, true);
    }

    @ParameterizedTest
    @ValueSource(ints = {1100, 20_000})
    void aLargeRecordIsNotStarvedBySmallOnesAtTheSmallestBudget(int size) {
        restart(config().bytesPerTick(1200));
        checkOnlyWhenSettled();
        long[] crates = spawn(CRATE, ACTORS);
        long scroll = world.spawn(SCROLL);
        Client client = join();

        TEXT.set(world, scroll, "a".repeat(size));
        for (int i = 1; i <= 60; i++) {
            stir(crates, WEIGHT, i);
            tick();
        }

        assertThat(TEXT.get(client.replica, scroll)).hasSize(size);
        assertThat(WEIGHT.get(client.replica, crates[0])).isGreaterThan(40);
    }

    @Test
    void atAQuarterOfTheDemandEqualActorsTakeTurns() {
        long[] scouts = shownScouts();

        Service service = serveAQuarter(scouts, join());

        assertThat(Arrays.stream(service.worstWaits).max().orElseThrow())
                .isLessThanOrEqualTo((long) Math.ceil((double) ACTORS / service.fewestPerTick));
    }

    /**
     * An actor of weight w that is passed over T times loses each time to K others whose weight times wait is no less.
     * In the last L of those passes, one of weight v can win at most 1 + (v / w) L / (T - L) times. Summing over N actors
     * of total weight W, and taking the best L, gives T &le; (&radic;N + &radic;(W / w))&sup2; / K.
     */
    @Test
    void atAQuarterOfTheDemandEveryActorIsUpdatedWithinTheBoundForItsWeight() {
        long[] scouts = shownScouts();
        Client client = join();
        world.setViewpoint(client.connection, 0, 0);
        double[] weights = new double[ACTORS];
        for (int i = 0; i < ACTORS; i++) {
            float priority = 1 + i % 4;
            float distance = 5f * i;
            world.setPriority(scouts[i], priority);
            PLACE.set(world, scouts[i], distance, 0);
            weights[i] = priority * Math.max(0.125, 64 / (64.0 + distance));
        }
        settle();

        Service service = serveAQuarter(scouts, client);

        double total = Arrays.stream(weights).sum();
        for (int i = 0; i < ACTORS; i++) {
            double passedOver = Math.pow(Math.sqrt(ACTORS) + Math.sqrt(total / weights[i]), 2) / service.fewestPerTick;
            assertThat((double) service.worstWaits[i]).as("actor %d", i).isLessThanOrEqualTo(1 + passedOver);
        }
        assertThat(service.worstWaits[399]).as("a higher priority, as far away").isLessThan(service.worstWaits[396]);
        assertThat(service.worstWaits[0]).as("the same priority, nearer").isLessThan(service.worstWaits[396]);
    }

    @Test
    void theBacklogIsReportedAndDrainsOnceTheBudgetIsRaised() {
        long[] crates = spawn(CRATE, 1000);
        Client client = join();
        client.connection.setBytesPerTick(1200);

        stir(crates, WEIGHT, 1);
        tick();
        int waiting = crates.length - client.calls.all().size();

        assertThat(client.connection.waitingActors()).isPositive().isEqualTo(waiting);
        assertThat(client.connection.counter(Counter.ACTORS_DEFERRED)).isEqualTo(waiting);
        client.connection.setBytesPerTick(WorldConfig.UNLIMITED);
        tick();
        assertThat(client.calls.all()).hasSize(crates.length);
    }

    @Test
    void aBudgetBelowOnePacketIsRefused() {
        Client client = connect();

        assertThatIllegalArgumentException()
                .isThrownBy(() -> client.connection.setBytesPerTick(1199))
                .withMessageContainingAll("bytesPerTick", "1200");
        assertThat(client.connection.bytesPerTick()).isEqualTo(65_536);
    }

    private void assertWithinBudget(int budget, boolean events, boolean fragments) {
        restart(config().bytesPerTick(budget));
        checkOnlyWhenSettled();
        long[] crates = spawn(CRATE, 800);
        long scroll = world.spawn(SCROLL);
        Client client = connect(ROUGH, budget);
        int most = 0;
        for (int i = 1; i <= 40; i++) {
            stir(crates, WEIGHT, i);
            TEXT.set(world, scroll, fragments ? "a".repeat(5000 + i) : "");
            for (int n = 0; events && n < 150; n++) {
                world.events().send(client.connection, (n % 10 == 0 ? HIT : SPARK).from(world, n));
            }
            most = Math.max(most, tick());
        }
        assertThat(most).isBetween(budget / 2, budget);
        settle();
    }

    private long[] shownScouts() {
        restart(config().packetSize(400));
        checkOnlyWhenSettled();
        long[] scouts = spawn(SCOUT, ACTORS);
        Arrays.stream(scouts).forEach(scout -> world.setRelevance(scout, Relevance.ALWAYS));
        return scouts;
    }

    private Service serveAQuarter(long[] scouts, Client client) {
        stir(scouts, NOISE, -1);
        client.connection.setBytesPerTick(tick() / 4);
        Service service = new Service();
        for (int i = 1; i <= 200; i++) {
            stir(scouts, NOISE, i);
            client.calls.clear();
            tick();
            service.fewestPerTick =
                    Math.min(service.fewestPerTick, client.calls.all().size());
            for (int n = 0; n < ACTORS; n++) {
                long wait = world.tick() - client.replica.tickOf(scouts[n]) + 1;
                service.worstWaits[n] = Math.max(service.worstWaits[n], wait);
            }
        }
        assertThat(service.fewestPerTick).as("the budget is mostly used").isGreaterThan(ACTORS / 8);
        return service;
    }

    private void stir(long[] actors, FloatProperty property, int value) {
        Arrays.stream(actors).forEach(actor -> property.set(world, actor, (float) value));
    }

    private static final class Service {
        final long[] worstWaits = new long[ACTORS];
        int fewestPerTick = ACTORS;
    }
}
