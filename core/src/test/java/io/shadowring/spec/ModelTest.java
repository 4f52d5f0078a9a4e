package io.shadowring.spec;

import static io.shadowring.spec.Game.BAG;
import static io.shadowring.spec.Game.HEALTH;
import static io.shadowring.spec.Game.HEAT;
import static io.shadowring.spec.Game.MOTION;
import static io.shadowring.spec.Game.NAME;
import static io.shadowring.spec.Game.SCORE;
import static io.shadowring.spec.Game.UNIT;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import io.shadowring.layout.Audience;
import io.shadowring.layout.Cmd;
import io.shadowring.layout.Kind;
import io.shadowring.layout.Parent;
import io.shadowring.layout.RepLayout;
import io.shadowring.layout.StringProperty;
import io.shadowring.layout.Types;
import io.shadowring.server.WorldConfig;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The parts of the replication model, from layout to newest value. */
class ModelTest extends Scenario {
    @Test
    void aLayoutFlattensItsParentsToCmdsWithATypeAndAnOffset() {
        Parent motion = UNIT.parent("motion");

        assertThat(UNIT.parents()).extracting(Parent::name).startsWith("health", "score", "heat", "name", "motion");
        assertThat(motion.cmds())
                .extracting(Cmd::name, Cmd::kind, Cmd::offset)
                .containsExactly(tuple("motion.playing", Kind.BOOLEAN, 16), tuple("motion.speed", Kind.FLOAT, 20));
        assertThat(motion.cmds())
                .extracting(Cmd::parent)
                .containsOnly(UNIT.parents().indexOf(motion));
        assertThat(UNIT.parent("gold").audience()).isEqualTo(Audience.OWNER);
    }

    @Test
    void aPropertyThatNeverLeftItsDefaultIsNeverSent() {
        RepLayout.Builder builder = RepLayout.builder("sign");
        StringProperty text = builder.add("text", Types.string(500).withDefault("x".repeat(500)));
        RepLayout sign = builder.build();
        restart(sign);
        Client client = join();

        long actor = world.spawn(sign);

        assertThat(tick()).isLessThan(16);
        assertThat(text.get(client.replica, actor))
                .isEqualTo(text.get(world, actor))
                .hasSize(500);
        assertThat(client.calls.all()).containsExactly("spawn");
    }

    @Test
    void liveStateShowsAWriteAtOnceAndTheShadowOnlyAfterACommit() {
        long unit = world.spawn(UNIT);
        commit();

        HEALTH.set(world, unit, 7);

        assertThat(HEALTH.get(world, unit)).isEqualTo(7);
        assertThat(HEALTH.get(world.committed(), unit)).isEqualTo(100);
        commit();
        assertThat(HEALTH.get(world.committed(), unit)).isEqualTo(7);
    }

    @Test
    void oneShadowAndOneCompareServeEveryConnection() {
        long unit = world.spawn(UNIT);
        Client first = connect();
        Client second = join();

        HEALTH.set(world, unit, 7);
        commit();

        assertThat(first.exchange().hex())
                .hasSize(1)
                .isEqualTo(second.exchange().hex());
        assertThat(second.calls.all()).containsExactly("change health");
    }

    @Test
    void aWriteThatLeavesNoDifferenceMakesNoChangelist() {
        long unit = world.spawn(UNIT);
        join();

        HEALTH.set(world, unit, 7);
        HEALTH.set(world, unit, 100);
        NAME.set(world, unit, "");
        BAG.remove(world, unit, BAG.add(world, unit));

        assertThat(tick()).isZero();
    }

    @Test
    void onlyTheLeavesThatDifferAreSent() {
        long unit = world.spawn(UNIT);
        NAME.set(world, unit, "n".repeat(64));
        Client client = join();

        MOTION.speed().set(world, unit, 2);

        assertThat(tick()).isLessThan(20);
        assertThat(client.calls.all()).containsExactly("change motion.speed");
    }

    @ParameterizedTest
    @CsvSource({"2,1", "2,2", "2,5", "64,62", "64,63", "64,64", "64,65", "64,200"})
    void aFullHistoryMergesItsOldestChangelistIntoTheNext(int depth, int laterChanges) {
        restart(config().historyDepth(depth));
        long unit = world.spawn(UNIT);
        HEALTH.set(world, unit, 1);
        Client client = join();

        HEALTH.set(world, unit, 100);
        NAME.set(world, unit, "oldest");
        commit();
        for (int i = 1; i <= laterChanges; i++) {
            // Changelists that are alike would share an entry.
            (i % 2 == 0 ? HEAT : MOTION.speed()).set(world, unit, (float) i);
            commit();
        }
        client.exchange();

        assertThat(NAME.get(client.replica, unit)).isEqualTo("oldest");
        assertThat(HEALTH.get(client.replica, unit)).isEqualTo(100);
        assertThat(WorldConfig.defaults().historyDepth()).isEqualTo(64);
    }

    @Test
    void aConnectionThatSkipsTicksIsSentTheirUnionInOneRecord() {
        long unit = world.spawn(UNIT);
        Client eager = join();
        Client lazy = join();

        HEALTH.set(world, unit, 1);
        commit();
        eager.exchange();
        SCORE.set(world, unit, 2);
        commit();
        eager.exchange();
        lazy.exchange();

        assertThat(eager.calls.all()).containsExactly("change health", "change score");
        assertThat(lazy.calls.all()).containsExactly("change health score");
    }

    @Test
    void aLateJoinerGetsEveryChangeSinceTheSpawn() {
        long unit = world.spawn(UNIT);
        NAME.set(world, unit, "early");
        for (int i = 1; i <= 200; i++) {
            SCORE.set(world, unit, i);
            commit();
        }

        Client client = connect();
        settle();

        assertThat(client.calls.all()).containsExactly("spawn score name", "caught up");
        assertThat(SCORE.get(client.replica, unit)).isEqualTo(200);
    }

    @Test
    void thePropertiesOfALostPacketJoinTheNextSend() {
        long unit = world.spawn(UNIT);
        Client client = join();

        HEALTH.set(world, unit, 1);
        commitAndDrop(client);
        SCORE.set(world, unit, 2);
        tick();

        assertThat(client.calls.all()).containsExactly("change health score");
    }

    @Test
    void aResendCarriesTheNewestValue() {
        long unit = world.spawn(UNIT);
        Client client = join();

        HEALTH.set(world, unit, 1);
        commitAndDrop(client);
        HEALTH.set(world, unit, 2);
        commitAndDrop(client);
        client.deliver(awaitPackets(client));

        assertThat(HEALTH.get(client.replica, unit)).isEqualTo(2);
        assertThat(client.calls.all()).containsExactly("change health");
    }
}
