package io.shadowring.spec;

import static io.shadowring.spec.Game.BOUNTY;
import static io.shadowring.spec.Game.GOLD;
import static io.shadowring.spec.Game.HAND;
import static io.shadowring.spec.Game.PLAN;
import static io.shadowring.spec.Game.RACE;
import static io.shadowring.spec.Game.ROUGH;
import static io.shadowring.spec.Game.SCORE;
import static io.shadowring.spec.Game.UNIT;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;

import io.shadowring.layout.Property;
import io.shadowring.server.World;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** A property reaches its audience, and reads as its default for everyone else. */
class AudienceTest extends Scenario {
    private long unit;
    private Client first;
    private Client second;

    @BeforeEach
    void writeEveryAudience() {
        unit = world.spawn(UNIT);
        List.of(SCORE, GOLD, BOUNTY, PLAN, RACE).forEach(property -> property.set(world, unit, 1));
        HAND.add(world, unit);
        first = connect();
        second = join();
    }

    @Test
    void ownersAndMembersEachReadTheirOwn() {
        Client both = connect(ROUGH, 1);
        assertThat(read(second)).containsExactly("score", "bounty", "race");

        world.setOwner(unit, first.connection);
        world.setGroup(unit, 3);
        world.joinGroup(second.connection, 3);
        world.joinGroup(both.connection, 3);
        settle();
        assertThat(read(first)).containsExactly("score", "gold", "race");
        assertThat(read(second)).containsExactly("score", "bounty", "plan", "race");

        world.setOwner(unit, both.connection);
        settle();
        assertThat(read(both)).containsExactly("score", "gold", "plan", "race");
    }

    @Test
    void aNewOwnerGetsPrivateStateWithNoFurtherWriteAndTheOldOneLosesIt() {
        world.setOwner(unit, first.connection);
        settle();
        first.calls.clear();
        second.calls.clear();

        world.setOwner(unit, second.connection);
        settle();

        assertThat(first.calls.all()).containsExactly("change gold hand bounty", "removed hand 0");
        assertThat(second.calls.all()).containsExactly("change gold hand bounty", "added hand 0");
        assertThat(GOLD.get(first.replica, unit)).isZero();
        assertThat(GOLD.get(second.replica, unit)).isOne();
    }

    @Test
    void accessGainedLostAndRegainedEndsRightUnderEveryLoss() {
        underEveryLoss(() -> {
            writeEveryAudience();
            Runnable gain = () -> world.setOwner(unit, first.connection);
            Runnable lose = () -> {
                world.setOwner(unit, null);
                GOLD.set(world, unit, 2);
            };
            return new Play(
                    first,
                    List.of(gain, lose, gain),
                    () -> assertThat(GOLD.get(first.replica, unit)).isEqualTo(2));
        });
    }

    @Test
    void aGroupsValueFollowsBothTheActorAndTheMember() {
        world.joinGroup(first.connection, 1);
        world.joinGroup(first.connection, 2);

        for (int group : new int[] {1, 3, 2, World.NO_GROUP, 2}) {
            world.setGroup(unit, group);
            tick();
            assertThat(PLAN.get(first.replica, unit)).isEqualTo(group == 1 || group == 2 ? 1 : 0);
        }
        world.leaveGroup(first.connection, 2);
        tick();
        assertThat(PLAN.get(first.replica, unit)).isZero();
    }

    @Test
    void anOwnerChangeTakesEffectWithTheValuesOfItsCommit() {
        SCORE.set(world, unit, 2);
        commit();

        world.setOwner(unit, first.connection);
        first.exchange();

        assertThat(SCORE.get(first.replica, unit)).isEqualTo(2);
        assertThat(GOLD.get(first.replica, unit)).isZero();
    }

    @Test
    void anInitialOnlyValueIsFrozenAtTheFirstCommit() {
        assertThatIllegalStateException()
                .isThrownBy(() -> RACE.set(world, unit, 2))
                .withMessageContainingAll("frozen", "race");

        assertThat(RACE.get(join().replica, unit)).isOne();
    }

    @Test
    void connectionsWithOneAudienceGetTheSameBytes() {
        world.setGroup(unit, 1);
        world.joinGroup(first.connection, 1);
        world.joinGroup(second.connection, 1);
        settle();

        PLAN.set(world, unit, 2);
        commit();

        assertThat(first.send().hex()).hasSize(1).isEqualTo(second.send().hex());
    }

    private List<String> read(Client client) {
        return Stream.of(SCORE, GOLD, BOUNTY, PLAN, RACE)
                .filter(property -> property.get(client.replica, unit) != 0)
                .map(Property::name)
                .toList();
    }
}
