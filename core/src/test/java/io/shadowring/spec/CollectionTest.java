package io.shadowring.spec;

import static io.shadowring.layout.ActorReader.NO_ITEM;
import static io.shadowring.spec.Game.BAG;
import static io.shadowring.spec.Game.BLACKOUT;
import static io.shadowring.spec.Game.HAND;
import static io.shadowring.spec.Game.PATH;
import static io.shadowring.spec.Game.UNIT;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;

import io.shadowring.layout.IntProperty;
import io.shadowring.layout.Relevance;
import io.shadowring.server.Visibility;
import io.shadowring.testing.Faults;
import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Arrays and keyed collections are compared and sent by the item. */
class CollectionTest extends Scenario {
    private final IntProperty count = BAG.item().count();
    private long unit;
    private Client client;

    @BeforeEach
    void spawnAndJoin() {
        unit = world.spawn(UNIT);
        client = join();
    }

    @Test
    void anArrayThatShrinksAndGrowsShowsNoOldElement() {
        underEveryLoss(() -> {
            spawnAndJoin();
            return new Play(
                    client,
                    List.of(() -> path(1, 2, 3), () -> path(1), () -> path(1, 0, 3)),
                    () -> assertThat(heldPath()).containsExactly(1, 0, 3));
        });
    }

    @Test
    void removingAnElementMovesTheLaterOnesDown() {
        path(1, 2, 3, 4);
        settle();
        client.calls.clear();

        PATH.remove(world, unit, 1);
        tick();

        assertThat(heldPath()).containsExactly(1, 3, 4);
        assertThat(client.calls.all())
                .containsExactly("change path", "changed path 1", "changed path 2", "removed path 3");
    }

    @Test
    void anItemAddedAndRemovedWithinOneRoundTripLeavesNothing() {
        underEveryLoss(() -> {
            spawnAndJoin();
            return new Play(client, List.of(() -> BAG.add(world, unit), () -> BAG.remove(world, unit, 0)), () -> {
                assertThat(BAG.size(client.replica, unit)).isZero();
                assertThat(String.join(",", client.calls.all()))
                        .isIn("", "change bag,added bag 0,change bag,removed bag 0");
            });
        });
    }

    @Test
    void keyedItemsKeepTheirIdsAndEachEditHasItsCallback() {
        fill(3);

        BAG.remove(world, unit, 2);
        BAG.remove(world, unit, 0);
        count.set(world, unit, 1, 9);
        long added = BAG.add(world, unit);
        tick();

        assertThat(added).isEqualTo(3);
        assertThat(client.calls.all())
                .containsExactly("change bag", "removed bag 0", "changed bag 1", "removed bag 2", "added bag 3");
        assertThat(BAG.first(client.replica, unit)).isEqualTo(1);
        assertThat(BAG.next(client.replica, unit, 1)).isEqualTo(3);
        assertThat(BAG.next(client.replica, unit, 3)).isEqualTo(NO_ITEM);
    }

    @Test
    void editingOneOfAThousandItemsCostsAboutOneItem() {
        fill(1);
        count.set(world, unit, 0, -1);
        int oneItem = tick();
        fill(999);
        path(IntStream.range(0, 1000).toArray());
        settle();

        List<Runnable> edits = List.of(
                () -> count.set(world, unit, 500, -1),
                () -> BAG.remove(world, unit, 400),
                () -> BAG.add(world, unit),
                () -> PATH.item().set(world, unit, 700, -1));
        for (Runnable edit : edits) {
            edit.run();
            assertThat(tick()).isBetween(1, oneItem + 6);
        }
        assertThat(oneItem).isLessThan(20);
    }

    @Test
    void aMillionEditsWithAStalledClientLeaveMemoryFlat() {
        fill(200);
        checkOnlyWhenSettled();
        SplittableRandom random = new SplittableRandom(1);
        long[] ids = LongStream.range(0, 200).toArray();
        long plateau = 0;

        for (int edit = 1; edit <= 1_000_000; edit++) {
            int index = random.nextInt(ids.length);
            if (edit % 8 == 0) {
                BAG.remove(world, unit, ids[index]);
                ids[index] = BAG.add(world, unit);
            } else {
                count.set(world, unit, ids[index], edit);
            }
            if (edit % 40 == 0) {
                world.commit();
                client.connection.send((buffer, offset, length) -> {});
            }
            plateau = edit == 500_000 ? world.offHeapBytes() : plateau;
        }

        assertThat(world.offHeapBytes()).isEqualTo(plateau);
        settle();
    }

    @Test
    void memoryFollowsTheContentsAndNotTheDeclaredMaximum() {
        long before = world.offHeapBytes() + client.replica.offHeapBytes();

        Arrays.stream(spawn(UNIT, 100)).forEach(actor -> BAG.add(world, actor));
        settle();

        long oneFullBag = BAG.cmd().max() * BAG.cmd().items().itemBytes();
        assertThat(world.offHeapBytes() + client.replica.offHeapBytes() - before)
                .isLessThan(oneFullBag / 2);
    }

    @Test
    void anItemAddedInTheTickItsActorIsRevealedAppearsOnce() {
        underEveryLoss(() -> {
            unit = world.spawn(UNIT);
            world.setRelevance(unit, Relevance.EXPLICIT);
            client = join();
            Runnable addAndReveal = () -> {
                BAG.add(world, unit);
                world.setVisibility(client.connection, unit, Visibility.SHOWN);
            };
            return new Play(
                    client,
                    List.of(addAndReveal, () -> {}),
                    () -> assertThat(client.calls.all()).containsExactly("spawn bag", "added bag 0"));
        });
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void anItemRemovedWhileItsActorWasHiddenIsGoneWhenItReturns(boolean heardOfTheHide) {
        fill(2);
        client.link.setFaults(heardOfTheHide ? Faults.NONE : BLACKOUT);
        world.setVisibility(client.connection, unit, Visibility.HIDDEN);
        tick();
        BAG.remove(world, unit, 0);
        for (int i = 0; i < 300; i++) {
            BAG.remove(
                    world, unit, BAG.next(world, unit, 1) == NO_ITEM ? BAG.add(world, unit) : BAG.next(world, unit, 1));
            BAG.add(world, unit);
            tick();
        }

        client.link.setFaults(Faults.NONE);
        world.setVisibility(client.connection, unit, Visibility.BY_RELEVANCE);
        settle();

        assertThat(BAG.first(client.replica, unit)).isEqualTo(1);
        assertThat(BAG.size(client.replica, unit)).isEqualTo(2);
    }

    @Test
    void aFullCollectionAndAMissingItemAreRefusedByName() {
        IntStream.range(0, 1000).forEach(unused -> HAND.add(world, unit));

        assertThatIllegalStateException()
                .isThrownBy(() -> HAND.add(world, unit))
                .withMessageContainingAll("full", "hand");
        assertThatIllegalArgumentException()
                .isThrownBy(() -> PATH.resize(world, unit, 100_001))
                .withMessageContaining("path");
        assertThatIllegalArgumentException()
                .isThrownBy(() -> BAG.remove(world, unit, 0))
                .withMessageContainingAll("no such item", "bag");
        assertThatIllegalArgumentException()
                .isThrownBy(() -> count.get(world, unit))
                .withMessageContaining("needs its index or id");
        HAND.clear(world, unit);
        assertThat(HAND.size(world, unit) + PATH.size(world, unit)).isZero();
    }

    private void fill(int items) {
        for (int i = 0; i < items; i++) {
            count.set(world, unit, BAG.add(world, unit), i);
        }
        settle();
        client.calls.clear();
    }

    /** Leaves the zeros to the array's own defaults. */
    private void path(int... values) {
        PATH.resize(world, unit, values.length);
        for (int i = 0; i < values.length; i++) {
            if (values[i] != 0) {
                PATH.item().set(world, unit, i, values[i]);
            }
        }
    }

    private int[] heldPath() {
        return IntStream.range(0, PATH.size(client.replica, unit))
                .map(i -> PATH.item().get(client.replica, unit, i))
                .toArray();
    }
}
