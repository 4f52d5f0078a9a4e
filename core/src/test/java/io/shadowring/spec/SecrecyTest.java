package io.shadowring.spec;

import static io.shadowring.spec.Game.BOUNTY;
import static io.shadowring.spec.Game.GOLD;
import static io.shadowring.spec.Game.HAND;
import static io.shadowring.spec.Game.HEALTH;
import static io.shadowring.spec.Game.NAME;
import static io.shadowring.spec.Game.PLAN;
import static io.shadowring.spec.Game.ROUGH;
import static io.shadowring.spec.Game.SCORE;
import static io.shadowring.spec.Game.UNIT;
import static org.assertj.core.api.Assertions.assertThat;

import io.shadowring.layout.IntProperty;
import io.shadowring.layout.Relevance;
import io.shadowring.layout.RepLayout;
import io.shadowring.layout.Schema;
import io.shadowring.layout.Types;
import io.shadowring.server.Visibility;
import io.shadowring.server.WorldConfig;
import io.shadowring.testing.Faults;
import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;
import java.util.function.IntFunction;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** The bytes sent to a connection do not depend on anything it may not see. Each case runs with different secrets. */
class SecrecyTest extends Scenario {
    /** What the watcher may not see. */
    enum Secret {
        OWNER_VALUE,
        OWNER_COLLECTION,
        GROUP_VALUE,
        SKIP_OWNER_VALUE,
        HIDDEN_ACTOR,
        IRRELEVANT_ACTOR
    }

    @ParameterizedTest
    @EnumSource(Secret.class)
    void aSmallWorldSendsTheSameBytesWhateverTheSecret(Secret secret) {
        assertNoLeak(secret, 3, config().historyDepth(4), ROUGH);
    }

    @ParameterizedTest
    @EnumSource(Secret.class)
    void aWorldOfManyPacketsSendsTheSameBytesWhateverTheSecret(Secret secret) {
        assertNoLeak(secret, 80, config().packetSize(200), Faults.NONE);
        assertNoLeak(secret, 80, config().packetSize(200), ROUGH);
    }

    @ParameterizedTest
    @EnumSource(Secret.class)
    void aConnectionOverBudgetIsSentTheSameBytesWhateverTheSecret(Secret secret) {
        assertNoLeak(secret, 80, config().packetSize(200).bytesPerTick(400), ROUGH);
    }

    @Test
    void hiddenChangesDoNotAgeTheHistoryThatOthersRead() {
        IntFunction<List<String>> run = hiddenChanges -> {
            restart();
            long unit = world.spawn(UNIT);
            NAME.set(world, unit, "long settled");
            Client watcher = join();
            HEALTH.set(world, unit, 1);
            for (int i = 0; i < 200; i++) {
                if (i < hiddenChanges && i % 2 == 0) {
                    GOLD.set(world, unit, i + 1);
                } else if (i < hiddenChanges) {
                    HAND.add(world, unit);
                }
                commit();
            }
            return watcher.send().hex();
        };

        assertThat(run.apply(200)).isNotEmpty().isEqualTo(run.apply(0));
    }

    @Test
    void aResendAfterAnOwnerChangeCarriesNothingOfTheNewOwners() {
        IntFunction<List<String>> run = secret -> {
            restart();
            long unit = world.spawn(UNIT);
            Client former = join();
            world.setOwner(unit, former.connection);
            settle();
            GOLD.set(world, unit, 5);
            commitAndDrop(former);
            world.setOwner(unit, connect().connection);
            GOLD.set(world, unit, secret);
            commitAndDrop(former);
            settle();
            assertThat(GOLD.get(former.replica, unit)).isZero();
            return former.wire.hex();
        };

        assertThat(run.apply(123_456)).isEqualTo(run.apply(5)).isEqualTo(run.apply(0));
    }

    @Test
    void aNewOwnerLearnsOnlyThePresentValue() {
        IntFunction<List<String>> run = past -> {
            restart();
            long unit = world.spawn(UNIT);
            Client heir = join();
            GOLD.set(world, unit, past);
            tick();
            GOLD.set(world, unit, 0);
            tick();
            world.setOwner(unit, heir.connection);
            settle();
            return heir.wire.hex();
        };

        assertThat(run.apply(123_456)).isEqualTo(run.apply(0));
    }

    @Test
    void whereThePacketsOfARevealAreCutTellsNothingOfTheHiddenPast() {
        RepLayout.Builder builder = RepLayout.builder("plain");
        List<IntProperty> numbers = builder.add("numbers", Types.fixedArray(Types.int32(), 8));
        RepLayout plain = builder.build();
        IntFunction<List<String>> run = past -> {
            restart(Schema.of(plain), config().packetSize(128));
            long[] units = spawn(plain, 100);
            Client watcher = connect();
            world.setVisibility(watcher.connection, units[0], Visibility.HIDDEN);
            SplittableRandom open = new SplittableRandom(7);
            for (int i = 0; i < 20; i++) {
                Arrays.stream(units).forEach(unit -> numbers.get(0).set(world, unit, open.nextInt()));
                for (IntProperty number : numbers) {
                    number.set(world, units[0], i < 10 ? past : i);
                }
                if (i == 10) {
                    world.setVisibility(watcher.connection, units[0], Visibility.BY_RELEVANCE);
                }
                tick();
            }
            return watcher.wire.hex();
        };

        assertThat(run.apply(1_234_567_890)).isEqualTo(run.apply(0));
    }

    private void assertNoLeak(Secret secret, int actors, WorldConfig.Builder config, Faults faults) {
        List<String> quiet = watch(secret, 0, actors, config, faults);
        assertThat(quiet).hasSizeGreaterThan(50);
        List<String> busy = watch(secret, 1, actors, config, faults);
        assertThat(Arrays.mismatch(busy.toArray(), quiet.toArray()))
                .as("the first packet that differs")
                .isEqualTo(-1);
    }

    /** The watcher's packets while everything public changes alike, and the secret follows a seed, or with 0 rests. */
    private List<String> watch(Secret secret, int seed, int actors, WorldConfig.Builder config, Faults faults) {
        restart(config);
        checkOnlyWhenSettled();
        long[] units = spawn(UNIT, actors);
        long keeper = units[1];
        Client insider = connect();
        Client watcher = connect(faults, 1);
        world.setOwner(keeper, secret == Secret.SKIP_OWNER_VALUE ? watcher.connection : insider.connection);
        world.setGroup(keeper, 1);
        world.joinGroup(insider.connection, 1);
        if (secret == Secret.HIDDEN_ACTOR) {
            world.setVisibility(watcher.connection, keeper, Visibility.HIDDEN);
        } else if (secret == Secret.IRRELEVANT_ACTOR) {
            world.setRelevance(keeper, Relevance.OWNER);
        }
        SplittableRandom open = new SplittableRandom(7);
        SplittableRandom hidden = new SplittableRandom(seed);
        for (int i = 0; i < 70; i++) {
            for (long unit : units) {
                if (open.nextInt(4) > 0) {
                    SCORE.set(world, unit, open.nextInt());
                }
            }
            if (seed != 0 && hidden.nextInt(4) > 0) {
                write(secret, keeper, hidden.nextInt(1 << 30));
            }
            tick();
        }
        return watcher.wire.hex();
    }

    private void write(Secret secret, long keeper, int value) {
        switch (secret) {
            case OWNER_VALUE -> GOLD.set(world, keeper, value);
            case OWNER_COLLECTION -> HAND.item().set(world, keeper, HAND.add(world, keeper), value);
            case GROUP_VALUE -> PLAN.set(world, keeper, value);
            case SKIP_OWNER_VALUE -> BOUNTY.set(world, keeper, value);
            case HIDDEN_ACTOR, IRRELEVANT_ACTOR -> NAME.set(world, keeper, "s".repeat(value % 64));
        }
    }
}
