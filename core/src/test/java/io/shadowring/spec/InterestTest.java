package io.shadowring.spec;

import static io.shadowring.spec.Game.CRATE;
import static io.shadowring.spec.Game.HEALTH;
import static io.shadowring.spec.Game.PLACE;
import static io.shadowring.spec.Game.SCOUT;
import static io.shadowring.spec.Game.UNIT;
import static org.assertj.core.api.Assertions.assertThat;

import io.shadowring.layout.Relevance;
import io.shadowring.server.Visibility;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.function.Consumer;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Who sees an actor: a hide wins, then a show, then the actor's relevance. */
class InterestTest extends Scenario {
    @ParameterizedTest
    @CsvSource({
        "ALWAYS,owner member neighbour stranger",
        "NEARBY,owner neighbour",
        "GROUP,owner member",
        "OWNER,owner",
        "EXPLICIT,''"
    })
    void relevanceDecidesUnlessTheActorIsShownOrHidden(Relevance relevance, String viewers) {
        long scout = world.spawn(SCOUT);
        Map<String, Client> clients =
                Map.of("owner", connect(), "member", connect(), "neighbour", connect(), "stranger", connect());
        world.setOwner(scout, clients.get("owner").connection);
        world.setGroup(scout, 1);
        world.joinGroup(clients.get("member").connection, 1);
        world.setViewpoint(clients.get("neighbour").connection, 10, 10);
        world.setViewpoint(clients.get("stranger").connection, 1000, 10);
        world.setRelevance(scout, relevance);

        for (Visibility visibility :
                List.of(Visibility.BY_RELEVANCE, Visibility.SHOWN, Visibility.HIDDEN, Visibility.BY_RELEVANCE)) {
            clients.values().forEach(client -> world.setVisibility(client.connection, scout, visibility));
            settle();
            clients.forEach((role, client) -> assertThat(client.replica.exists(scout))
                    .as("%s when %s", role, visibility)
                    .isEqualTo(
                            visibility == Visibility.BY_RELEVANCE
                                    ? viewers.contains(role)
                                    : visibility == Visibility.SHOWN));
        }
    }

    @Test
    void theGridShowsJustTheCellsAroundAViewpointAsActorsAndViewersMove() {
        restart(config().cellSize(10).viewCells(1).hysteresis(0));
        long[] scouts = spawn(SCOUT, 60);
        Client client = connect();
        SplittableRandom random = new SplittableRandom(1);
        int[] eye = {0, 0};

        for (int i = 0; i < 200; i++) {
            if (i % 3 == 0) {
                eye = random.ints(2, -30, 30).toArray();
                world.setViewpoint(client.connection, eye[0] + 0.5f, eye[1] + 0.5f);
            }
            for (int n = 0; n < 10; n++) {
                PLACE.set(
                        world,
                        scouts[random.nextInt(60)],
                        random.nextInt(-30, 30) + 0.5f,
                        random.nextInt(-30, 30) + 0.5f);
            }
            tick();
            for (long scout : scouts) {
                boolean near = isNear(PLACE.x().get(world, scout), eye[0])
                        && isNear(PLACE.y().get(world, scout), eye[1]);
                assertThat(client.replica.exists(scout)).isEqualTo(near);
            }
        }
    }

    @Test
    void anActorPacingOnTheEdgeOfTheViewDoesNotFlicker() {
        long scout = world.spawn(SCOUT);
        Client client = join();
        world.setViewpoint(client.connection, 0, 0);

        assertThat(seenAt(client, scout, x -> PLACE.set(world, scout, x, 0), 191, 193, 191, 199, 201, 191, 185, 183))
                .containsExactly(true, true, true, true, false, false, false, true);
    }

    @Test
    void aViewerPacingOnTheEdgeOfACellDoesNotFlicker() {
        long scout = world.spawn(SCOUT);
        Client client = join();

        assertThat(seenAt(
                        client,
                        scout,
                        x -> world.setViewpoint(client.connection, x, 0),
                        191,
                        193,
                        191,
                        199,
                        201,
                        191,
                        185,
                        183))
                .containsExactly(true, true, true, true, false, false, false, true);
    }

    @Test
    void aPositionThatIsNotANumberIsNowhere() {
        long scout = world.spawn(SCOUT);
        Client client = join();
        world.setViewpoint(client.connection, 0, 0);
        settle();

        PLACE.set(world, scout, Float.NaN, 0);
        settle();

        assertThat(client.calls.all()).containsExactly("spawn", "despawn LEFT_VIEW");
    }

    @ParameterizedTest
    @EnumSource(names = {"ALWAYS", "NEARBY", "OWNER"})
    void aReplicaTellsLeavingItsViewFromBeingDestroyedUnderLoss(Relevance relevance) {
        long[] scouts = spawn(SCOUT, 3);
        Client client = connect();
        for (long scout : scouts) {
            world.setRelevance(scout, relevance);
            world.setOwner(scout, client.connection);
        }
        settle();
        client.calls.clear();

        world.despawn(scouts[0]);
        world.setVisibility(client.connection, scouts[1], Visibility.HIDDEN);
        world.setRelevance(scouts[2], Relevance.EXPLICIT);
        commitAndDrop(client);
        settle();

        assertThat(client.calls.all()).containsExactly("despawn DESTROYED", "despawn LEFT_VIEW", "despawn LEFT_VIEW");
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void anActorLeavesAndReturnsWithWhatChangedMeanwhileUnderEveryLoss(boolean shownExplicitly) {
        underEveryLoss(() -> {
            Client client = join();
            long unit = world.spawn(UNIT);
            HEALTH.set(world, unit, 1);
            Runnable show = () -> world.setVisibility(
                    client.connection, unit, shownExplicitly ? Visibility.SHOWN : Visibility.BY_RELEVANCE);
            Runnable hide = () -> {
                world.setVisibility(client.connection, unit, Visibility.HIDDEN);
                HEALTH.set(world, unit, 100);
            };
            world.setRelevance(unit, shownExplicitly ? Relevance.EXPLICIT : Relevance.ALWAYS);
            return new Play(
                    client,
                    List.of(show, hide, show),
                    () -> assertThat(HEALTH.get(client.replica, unit)).isEqualTo(100));
        });
    }

    @Test
    void leavingAndReturningWithinOneTickSendsNothing() {
        long unit = world.spawn(UNIT);
        Client client = join();

        world.setVisibility(client.connection, unit, Visibility.HIDDEN);
        world.setVisibility(client.connection, unit, Visibility.BY_RELEVANCE);

        assertThat(tick()).isZero();
    }

    @Test
    void aHideDoesNotPassToTheNextTenantOfTheSlot() {
        long old = world.spawn(UNIT);
        Client client = join();
        world.setVisibility(client.connection, old, Visibility.HIDDEN);
        tick();
        world.despawn(old);
        assertThat(tick()).isZero();

        long next = world.spawn(CRATE);
        settle();

        assertThat(client.replica.exists(next)).isTrue();
    }

    @Test
    void anActorDestroyedInViewIsReportedSoThoughItsSlotsNextTenantIsHidden() {
        long old = world.spawn(UNIT);
        Client client = join();
        world.despawn(old);
        commitAndDrop(client);

        world.setVisibility(client.connection, world.spawn(CRATE), Visibility.HIDDEN);
        settle();

        assertThat(client.calls.all()).containsExactly("despawn DESTROYED");
    }

    @Test
    void anActorLeavesTheViewThoughItsSlotIsReusedWhileTheSinkStalls() {
        restart(config().packetSize(128));
        checkOnlyWhenSettled();
        long[] units = spawn(UNIT, 200);
        long last = units[units.length - 1];
        Client client = join();
        Arrays.stream(units).forEach(unit -> world.setVisibility(client.connection, unit, Visibility.HIDDEN));
        commit();

        Packets packets = new Packets();
        client.connection.send((buffer, offset, length) -> {
            packets.onPacket(buffer, offset, length);
            if (packets.count() == 1) {
                world.despawn(last);
                commit();
                assertThat((int) world.spawn(CRATE)).as("the slot").isEqualTo((int) last);
                commit();
            }
        });
        client.deliver(packets);

        assertThat(packets.count()).isGreaterThan(1);
        assertThat(client.calls.about(last)).containsExactly("despawn LEFT_VIEW");
    }

    @Test
    void anActorThatLosesRelevanceInASkippedTickAndIsThenHiddenLeavesTheView() {
        long unit = world.spawn(UNIT);
        Client client = connect();
        tick();

        world.setRelevance(unit, Relevance.OWNER);
        commit();
        world.setVisibility(client.connection, unit, Visibility.HIDDEN);
        settle();

        assertThat(client.calls.about(unit)).containsExactly("spawn", "despawn LEFT_VIEW");
    }

    @Test
    void thousandsOfActorsEnterAndLeaveAViewInOneTick() {
        spawn(SCOUT, 2000);
        Client client = join();

        world.setViewpoint(client.connection, 0, 0);
        settle();
        assertThat(client.replica.actorCount()).isEqualTo(2000);
        client.calls.clear();
        world.setViewpoint(client.connection, 9999, 0);
        settle();

        assertThat(client.calls.all()).hasSize(2000).containsOnly("despawn LEFT_VIEW");
    }

    private List<Boolean> seenAt(Client client, long scout, Consumer<Float> move, float... places) {
        List<Boolean> seen = new ArrayList<>();
        for (float place : places) {
            move.accept(place);
            tick();
            seen.add(client.replica.exists(scout));
        }
        return seen;
    }

    private static boolean isNear(float place, int eye) {
        return Math.abs(Math.floor(place / 10) - Math.floorDiv(eye, 10)) <= 1;
    }
}
