package io.shadowring.concurrency;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.shadowring.Counter;
import io.shadowring.layout.ActorReader;
import io.shadowring.layout.Cmd;
import io.shadowring.layout.Payload;
import io.shadowring.replica.Replica;
import io.shadowring.robustness.rig.Client;
import io.shadowring.robustness.rig.Crew;
import io.shadowring.robustness.rig.Game;
import io.shadowring.robustness.rig.Match;
import io.shadowring.server.Connection;
import io.shadowring.server.SendResult;
import io.shadowring.server.Sender;
import io.shadowring.server.Visibility;
import io.shadowring.server.World;
import io.shadowring.testing.Faults;
import java.util.List;
import org.agrona.concurrent.UnsafeBuffer;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class WrongThreadTest {
    private static final Cmd OWNER = Game.HERO.parent("owner").cmd();

    private final Match match = new Match(4, 1);
    private final World world = match.world;
    private final Client client = match.join(Faults.NONE);
    private final Connection connection = client.connection;
    private final Replica replica = client.replica;

    @BeforeEach
    void useEverythingOnThisThread() {
        match.play(3);
    }

    @AfterEach
    void close() {
        match.close();
    }

    @Test
    void theGameThreadsCallsAreRefusedOnAnotherAndChangeNothing() {
        long actor = world.nextActor(ActorReader.NO_ACTOR);
        Payload event = world.events().start(Game.NOTICE);
        assertRefused(List.of(
                world::commit,
                world::actorCount,
                world::connectionCount,
                () -> world.spawn(Game.HERO),
                () -> world.despawn(actor),
                () -> world.exists(actor),
                () -> world.bits(OWNER, actor, ActorReader.NO_ITEM),
                () -> world.putBits(OWNER, actor, ActorReader.NO_ITEM, 7),
                () -> world.addItem(Game.HERO.parent("bag").cmd(), actor),
                () -> world.setActive(actor, Game.HERO.parent("name"), false),
                () -> world.setOwner(actor, connection),
                () -> world.setGroup(actor, 1),
                () -> world.joinGroup(connection, 1),
                () -> world.setVisibility(connection, actor, Visibility.HIDDEN),
                () -> world.setViewpoint(connection, 0, 0),
                () -> world.counter(Counter.BYTES_SENT),
                () -> world.committed().exists(actor),
                () -> world.events().start(Game.NOTICE),
                () -> world.events().send(connection, event),
                () -> world.events().poll((from, of, payload) -> {})));
        assertThat(world.tick()).isEqualTo(3);
        match.requireConvergence();
    }

    @Test
    void aReplicasCallsAreRefusedOnAnotherThread() {
        long actor = replica.actorAt(0);
        assertRefused(List.of(
                replica::actorCount,
                () -> replica.tickOf(actor),
                () -> replica.bits(OWNER, actor, ActorReader.NO_ITEM),
                () -> replica.receive(new UnsafeBuffer(new byte[1]), 0, 1),
                () -> replica.send(client.link.toServer()),
                () -> replica.startEvent(Game.ORDER)));
    }

    @Test
    void aThreadThatAdoptsTheWorldTakesItFromTheLast() {
        try (Crew crew = new Crew()) {
            crew.start("heir", () -> {
                world.adoptThread();
                world.commit();
            });
        }
        assertThat(world.tick()).isEqualTo(4);
        assertThatThrownBy(world::commit).hasMessageContaining("owner=heir");
    }

    @Test
    void aSenderThatIsSendingRefusesASecondThread() {
        Sender sender = world.newSender();
        Connection second = world.connect(Game.SCHEMA);
        match.churn.tick();
        SendResult result = sender.send(second, (buffer, offset, length) -> {
            try (Crew crew = new Crew()) {
                crew.start(
                        "intruder",
                        () -> assertThatThrownBy(() -> sender.send(connection, client.link.toClient()))
                                .isInstanceOf(IllegalStateException.class)
                                .hasMessageContaining("give each thread its own"));
            }
        });
        assertThat(result).isEqualTo(SendResult.SENT);
    }

    private static void assertRefused(List<Runnable> calls) {
        String owner = Thread.currentThread().getName();
        try (Crew crew = new Crew()) {
            crew.start("intruder", () -> {
                for (Runnable call : calls) {
                    assertThatThrownBy(call::run, "call %d", calls.indexOf(call))
                            .isInstanceOf(AssertionError.class)
                            .hasMessageContaining("owner=" + owner + " caller=intruder");
                }
            });
        }
    }
}
