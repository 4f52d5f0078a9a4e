package io.shadowring.spec;

import static io.shadowring.spec.Game.BAG;
import static io.shadowring.spec.Game.HEALTH;
import static io.shadowring.spec.Game.MOTION;
import static io.shadowring.spec.Game.NAME;
import static io.shadowring.spec.Game.PATH;
import static io.shadowring.spec.Game.UNIT;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import io.shadowring.layout.Parent;
import io.shadowring.layout.Property;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** An active flag takes effect at a commit, and senders never read live state. */
class ActiveFlagTest extends Scenario {
    private final Parent motion = UNIT.parent("motion");
    private long unit;
    private Client client;

    @BeforeEach
    void spawnAndJoin() {
        unit = world.spawn(UNIT);
        client = join();
    }

    @Test
    void aFlagStartsOnAndStaysAsLastSetForThatActorAlone() {
        long other = world.spawn(UNIT);

        world.setActive(unit, motion, false);
        ticks(3);

        assertThat(world.isActive(unit, motion)).isFalse();
        assertThat(world.isActive(other, motion)).isTrue();
    }

    @Test
    void anInactiveParentIsSkippedWithAllItsLeavesForEveryConnection() {
        world.setActive(unit, motion, false);
        tick();

        MOTION.playing().set(world, unit, true);
        MOTION.speed().set(world, unit, 3);
        HEALTH.set(world, unit, 1);
        Client late = join();

        assertThat(client.calls.all()).containsExactly("change health");
        assertThat(MOTION.speed().get(late.replica, unit)).isZero();
    }

    @Test
    void theCommitThatSwitchesAParentOffComparesItOneLastTime() {
        MOTION.playing().set(world, unit, true);
        settle();

        MOTION.playing().set(world, unit, false);
        world.setActive(unit, motion, false);
        settle();

        assertThat(MOTION.playing().get(client.replica, unit)).isFalse();
    }

    @Test
    void theCommitThatSwitchesParentsOnComparesThemWithNoFurtherWrite() {
        List<Property> parents = List.of(motion, NAME, BAG, PATH);
        parents.forEach(parent -> world.setActive(unit, parent, false));
        tick();
        MOTION.speed().set(world, unit, 3);
        NAME.set(world, unit, "quiet");
        BAG.add(world, unit);
        PATH.add(world, unit);
        assertThat(ticks(5)).isZero();

        parents.forEach(parent -> world.setActive(unit, parent, true));
        tick();

        assertThat(client.calls.all())
                .containsExactly("change name motion.speed path bag", "added path 0", "added bag 0");
    }

    @Test
    void aResendWhileTheFlagIsOffCarriesTheShadowAndNotLiveState() {
        HEALTH.set(world, unit, 1);
        world.setActive(unit, HEALTH, false);
        commitAndDrop(client);

        HEALTH.set(world, unit, 2);
        client.deliverAndAck(awaitPackets(client));
        assertThat(HEALTH.get(client.replica, unit)).isEqualTo(1);

        HEALTH.set(world, unit, 1);
        world.setActive(unit, HEALTH, true);
        settle();
        assertThat(HEALTH.get(client.replica, unit)).isEqualTo(1);
    }

    @Test
    void theNextTenantOfASlotStartsWithItsFlagsOn() {
        world.setActive(unit, HEALTH, false);
        world.despawn(unit);
        tick();

        assertThat(world.isActive(world.spawn(UNIT), HEALTH)).isTrue();
    }

    @Test
    void aMemberOfAStructHasNoFlagOfItsOwn() {
        assertThatIllegalArgumentException()
                .isThrownBy(() -> world.setActive(unit, MOTION.speed(), false))
                .withMessageContainingAll("top-level", "motion.speed");
    }
}
