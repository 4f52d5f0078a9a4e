package io.shadowring.codegen;

import static io.shadowring.layout.ActorReader.NO_ITEM;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.shadowring.layout.Cmd;
import io.shadowring.layout.Payload;
import io.shadowring.layout.Relevance;
import io.shadowring.layout.RepLayout;
import io.shadowring.layout.Schema;
import io.shadowring.layout.Types;
import io.shadowring.replica.ReplicaListener;
import io.shadowring.testing.Faults;
import java.util.ArrayList;
import java.util.List;
import org.agrona.concurrent.UnsafeBuffer;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

class FlyweightTest {
    private final Match match = new Match();
    private final PlayerWriter player = match.player;
    private final PlayerReader seen = match.seen;

    @AfterEach
    void close() {
        match.close();
    }

    @Test
    void aGeneratedLayoutIsTheOneThatTheBuilderMakes() {
        RepLayout.Builder byHand = RepLayout.builder("Box");
        byHand.add(
                "contents",
                Types.struct(fields -> List.of(
                        fields.add("count", Types.ranged(0, 99).withDefault(1)),
                        fields.add("at", Types.vec2(Types.float32())),
                        fields.add("giver", Types.reference()))));
        byHand.add("at", Types.vec2(Types.float32()));

        assertThat(Schema.of(CrateLayout.LAYOUT).toBytes())
                .isEqualTo(Schema.of(byHand.build()).toBytes());
    }

    @Test
    void theSettingsOfAnActorAndAnEventReachTheirLayouts() {
        assertThat(PlayerLayout.LAYOUT.relevance()).isEqualTo(Relevance.NEARBY);
        assertThat(PlayerLayout.LAYOUT.priority()).isEqualTo(2.5f);
        assertThat(PlayerLayout.LAYOUT.position()).map(Cmd::name).containsExactly("position.x", "position.z");
        assertThat(CrateLayout.LAYOUT.position()).map(Cmd::name).containsExactly("at.x", "at.y");
        assertThat(CrateLayout.LAYOUT.sendInterval()).isEqualTo(3);
        assertThat(LootLayout.EVENT).hasToString("Loot (TO_CLIENT RELIABLE)");
        assertThat(MoveLayout.EVENT).hasToString("Move (TO_SERVER UNRELIABLE)");
    }

    @Test
    void aNewActorHasItsDefaults() {
        match.settle();

        byte[] token = new byte[2];
        assertThat(seen.token(new UnsafeBuffer(token), 0)).isEqualTo(2);
        assertThat(token).containsExactly(0, -1);
        assertThat(seen.name()).isEqualTo("\"$L\" \\u \n */ é");
        assertThat(seen.speed()).isNaN();
        assertThat(List.<Object>of(seen.alive(), seen.health(), seen.gold(), seen.team(), seen.aimX(), seen.aimY()))
                .containsExactly(true, 100, 1L, Game.Team.BLUE, 1f, 2f);
        assertThat(seen.belt(1).count()).isEqualTo(1);
    }

    @Test
    void everyKindOfValueReachesTheReplica() {
        player.alive(false).mood(-128).rank(32_767).score(-5).seed(Long.MIN_VALUE);
        player.speed(1.1f).charge(0.51f).mass(0.1).team(Game.Team.RED).name("Åsa");
        player.position(1.1f, 2, -3).heading((float) -Math.PI / 2).rotation(0, 2, 0, 0);
        player.token(new UnsafeBuffer(new byte[] {9, 8, 7, 6}), 1, 3).target(player.actor());
        match.settle();

        assertThat(List.<Object>of(seen.alive(), seen.mood(), seen.rank(), seen.score(), seen.seed()))
                .containsExactly(false, -128, 32_767, -5, Long.MIN_VALUE);
        assertThat(List.<Object>of(seen.speed(), seen.charge(), seen.mass(), seen.team()))
                .containsExactly(1.1f, 0.5f, 0.1, Game.Team.RED);
        assertThat(seen.appendName(new StringBuilder(">"))).hasToString(">Åsa");
        assertThat(List.of(seen.positionX(), seen.positionY(), seen.positionZ()))
                .containsExactly(1f, 2f, -3f);
        assertThat(seen.heading()).isEqualTo((float) (1.5 * Math.PI));
        assertThat(seen.rotation(new float[4])).containsExactly(0, 1, 0, 0);
        assertThat(seen.tokenByteCount()).isEqualTo(3);
        assertThat(seen.target()).isEqualTo(player.actor());
    }

    @Test
    void oneStructServesManyPlacesAndLayouts() {
        player.gear().hand().count(2).at(3, 4);
        player.belt(1).count(5);
        player.grid(1, 2, 7);
        long crate = new CrateWriter(match.world).spawn().actor();
        new CrateWriter(match.world).wrap(crate).contents().count(6);
        match.settle();

        assertThat(seen.gear().hand().count()).isEqualTo(2);
        assertThat(seen.gear().hand().atY()).isEqualTo(4);
        assertThat(List.of(seen.belt(0).count(), seen.belt(1).count())).containsExactly(1, 5);
        assertThat(List.of(seen.gridLength(), seen.gridLength(0), seen.grid(1, 2), seen.grid(0, 2)))
                .containsExactly(2, 3, 7, 0);
        assertThat(new CrateReader(match.replica).wrap(crate).contents().count())
                .isEqualTo(6);
    }

    @Test
    void arraysGrowAndShrink() {
        player.resizeLaps(2).laps(1, 11).laps(player.addToLaps(), 12).removeFromLaps(0);
        player.path(player.addToPath(), 5, 6);
        match.settle();
        assertThat(List.of(seen.lapsSize(), seen.laps(0), seen.laps(1))).containsExactly(2, 11, 12);
        assertThat(seen.pathY(0)).isEqualTo(6);

        player.clearLaps();
        match.settle();
        assertThat(seen.lapsSize()).isZero();
    }

    @Test
    void keyedItemsKeepTheirIds() {
        long first = player.addToBag();
        long second = player.addToBag();
        player.bag(second).count(9).at(1, 2);
        player.removeFromBag(first);
        match.settle();

        assertThat(seen.bagContains(first)).isFalse();
        assertThat(List.of(seen.firstInBag(), seen.nextInBag(second))).containsExactly(second, NO_ITEM);
        assertThat(seen.bag(second).count()).isEqualTo(9);
        assertThat(seen.bag(second).atX()).isEqualTo(1);
    }

    @Test
    void eachAudienceReadsOnlyItsOwn() {
        player.gold(7).charge(1).timer(0.07);
        match.settle();
        assertThat(List.<Object>of(seen.gold(), seen.charge(), seen.timer())).containsExactly(1L, 1f, 0.0);

        match.world.setOwner(player.actor(), match.connection);
        match.world.setGroup(player.actor(), 1);
        match.world.joinGroup(match.connection, 1);
        match.settle();
        assertThat(List.<Object>of(seen.gold(), seen.charge(), seen.timer())).containsExactly(7L, 0f, 0.07);
        assertThatThrownBy(() -> player.team(Game.Team.RED)).hasMessageContaining("frozen");
    }

    @Test
    void misuseThrowsAsItDoesThroughHandles() {
        assertThatThrownBy(() -> player.health(101)).hasMessageContaining("property=health");
        assertThatThrownBy(() -> player.mood(128)).hasMessageContaining("property=mood");
        assertThatThrownBy(() -> player.position(0, -1, 0)).hasMessageContaining("property=position.y");
        assertThatThrownBy(() -> player.laps(-1)).isInstanceOf(IllegalArgumentException.class);
        assertThatThrownBy(() -> player.belt(2)).isInstanceOf(IndexOutOfBoundsException.class);
        assertThatThrownBy(
                        () -> new CrateWriter(match.world).wrap(player.actor()).at(0, 0))
                .isInstanceOf(IllegalArgumentException.class);
        player.despawn();
        assertThatThrownBy(player::health).isInstanceOf(IllegalArgumentException.class);
    }

    @Test
    void eventsCarryTheirPayloadsBothWays() {
        List<String> log = new ArrayList<>();
        LootReader loot = new LootReader();
        MoveReader move = new MoveReader();
        match.replica.setListener(new ReplicaListener() {
            @Override
            public void onEvent(long actor, Payload event, long tick) {
                log.add(move.tryWrap(event) + " " + loot.wrap(event).note() + " "
                        + loot.stack().count());
            }
        });
        match.world.setOwner(player.actor(), match.connection);
        LootWriter gift = new LootWriter(match.world);
        gift.note("gem").stack().count(3);
        gift.sendToViewers(player.actor());
        gift.start().note("owner").sendToOwner(player.actor());
        gift.start().note("direct").send(match.connection);
        match.settle();
        match.link.setFaults(Faults.NONE);
        new MoveWriter(match.replica).towards(1, 2).send(player.actor());
        match.settle();
        match.world.events().poll((from, actor, event) -> log.add(move.tryWrap(event) + " " + move.towardsY()));

        assertThat(log).containsExactly("false gem 3", "false owner 1", "false direct 1", "true 2.0");
    }
}
