package io.shadowring.spec;

import static io.shadowring.layout.ActorReader.NO_ACTOR;
import static io.shadowring.spec.Game.AIM;
import static io.shadowring.spec.Game.HIT;
import static io.shadowring.spec.Game.ORDER;
import static io.shadowring.spec.Game.ROUGH;
import static io.shadowring.spec.Game.UNIT;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;

import io.shadowring.Counter;
import io.shadowring.EventResult;
import io.shadowring.layout.Payload;
import io.shadowring.replica.ReplicaConfig;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** Events from a client are accepted only for its own actors, and at a limited rate. */
class ClientEventTest extends Scenario {
    private final List<String> taken = new ArrayList<>();

    @Test
    void reliableEventsArriveOnceInOrderAndUnreliableOnesAtMostOnce() {
        Client client = connect(ROUGH.withDuplication(0.5), 1);

        for (int i = 0; i < 400; i++) {
            if (i < 300) {
                client.replica.sendEvent(NO_ACTOR, ORDER.from(client.replica, i));
                client.replica.sendEvent(NO_ACTOR, AIM.from(client.replica, i));
            }
            tick();
            poll();
        }
        settle();

        assertThat(taken)
                .filteredOn(line -> line.startsWith("order"))
                .isEqualTo(IntStream.range(0, 300).mapToObj(i -> "order " + i).toList());
        assertThat(taken)
                .filteredOn(line -> line.startsWith("aim"))
                .doesNotHaveDuplicates()
                .hasSizeBetween(200, 290);
    }

    @Test
    void anEventForAnActorIsAcceptedOnlyFromItsPresentOwner() {
        long[] units = spawn(UNIT, 4);
        Client client = connect();
        Arrays.stream(units, 1, 4).forEach(unit -> world.setOwner(unit, client.connection));
        settle();

        for (int i = 0; i < units.length; i++) {
            client.replica.sendEvent(units[i], ORDER.from(client.replica, i));
        }
        tick();
        world.setOwner(units[1], null);
        world.despawn(units[2]);

        assertThat(world.events().poll((from, actor, event) -> {
                    assertThat(from).isSameAs(client.connection);
                    assertThat(actor).isEqualTo(units[3]);
                }))
                .isOne();
        assertThat(client.connection.counter(Counter.EVENTS_REFUSED)).isEqualTo(3);
        assertThat(client.connection.counter(Counter.EVENTS_DELIVERED)).isOne();
    }

    @Test
    void aBusyClientIsLimitedEachTickFindsItsQueueFullAndDelaysNoOther() {
        Client busy = join();
        Client calm = join();
        int queued = 0;
        while (busy.replica.sendEvent(NO_ACTOR, ORDER.from(busy.replica, queued)) == EventResult.QUEUED) {
            queued++;
        }
        calm.replica.sendEvent(NO_ACTOR, AIM.from(calm.replica, 0));

        tick();
        assertThat(poll()).isEqualTo(16 + 1);
        assertThat(poll()).as("a second poll in the tick").isZero();

        for (int i = 1; i < queued / 16; i++) {
            tick();
            assertThat(poll()).isEqualTo(16);
        }
        settle();
        assertThat(queued).isEqualTo(ReplicaConfig.defaults().eventQueueSize());
    }

    @Test
    void aHandlerThatThrowsOrPollsSpendsOneEventAndLeavesTheRest() {
        Client client = join();
        IntStream.range(0, 3).forEach(i -> client.replica.sendEvent(NO_ACTOR, ORDER.from(client.replica, i)));
        tick();

        assertThatIllegalStateException()
                .isThrownBy(() -> world.events().poll((from, actor, event) -> poll()))
                .withMessageContaining("their own handler");
        poll();

        assertThat(taken).containsExactly("order 1", "order 2");
    }

    @Test
    void aHandlerMayCloseTheConnectionOrTheWorld() {
        for (Client client : List.of(join(), join(), join())) {
            IntStream.range(0, 3).forEach(i -> client.replica.sendEvent(NO_ACTOR, ORDER.from(client.replica, i)));
        }
        tick();

        int delivered = world.events().poll((from, actor, event) -> {
            if (from.id() == 1) {
                from.close();
            } else {
                world.close();
            }
        });

        assertThat(delivered).isEqualTo(2);
    }

    @Test
    void aHandlerThatKicksAndCommitsKeepsNoOtherClientWaiting() {
        for (Client client : List.of(join(), join())) {
            client.replica.sendEvent(NO_ACTOR, ORDER.from(client.replica, 0));
        }
        tick();

        int delivered = world.events().poll((from, actor, event) -> {
            from.close();
            world.commit();
        });

        assertThat(delivered + poll()).isEqualTo(2);
    }

    @Test
    void eachSideSendsOnlyItsOwnKindsOfEvent() {
        Client client = join();

        assertThatIllegalArgumentException()
                .isThrownBy(() -> client.replica.startEvent(HIT.type()))
                .withMessageContainingAll("cannot send", "hit");
        assertThatIllegalArgumentException()
                .isThrownBy(() -> world.events().start(ORDER.type()))
                .withMessageContainingAll("cannot send", "order");
        Payload foreign = ORDER.from(join().replica, 1);
        assertThatIllegalArgumentException()
                .isThrownBy(() -> client.replica.sendEvent(NO_ACTOR, foreign))
                .withMessageContaining("another world or replica");
    }

    private int poll() {
        return world.events().poll((from, actor, event) -> taken.add(Game.describe(event)));
    }
}
