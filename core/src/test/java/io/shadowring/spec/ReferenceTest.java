package io.shadowring.spec;

import static io.shadowring.layout.ActorReader.NO_ACTOR;
import static io.shadowring.spec.Game.BAG;
import static io.shadowring.spec.Game.CRATE;
import static io.shadowring.spec.Game.ROUGH;
import static io.shadowring.spec.Game.TARGET;
import static io.shadowring.spec.Game.UNIT;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import io.shadowring.layout.Relevance;
import io.shadowring.server.Visibility;
import java.util.List;
import org.junit.jupiter.api.Test;

/** A reference reads as absent until its target is on the replica, and calls back when that changes. */
class ReferenceTest extends Scenario {
    @Test
    void aReferenceResolvesWhenItsTargetArrivesLateAndAgainAsItHidesAndReturns() {
        long a = world.spawn(UNIT);
        long b = world.spawn(UNIT);
        TARGET.set(world, a, b);
        TARGET.set(world, b, a);
        world.setRelevance(b, Relevance.EXPLICIT);
        Client client = join();
        client.link.setFaults(ROUGH);
        assertThat(TARGET.get(client.replica, a)).isEqualTo(NO_ACTOR);

        for (Visibility visibility : List.of(Visibility.SHOWN, Visibility.HIDDEN, Visibility.SHOWN)) {
            world.setVisibility(client.connection, b, visibility);
            settle();
            assertThat(TARGET.get(client.replica, a)).isEqualTo(visibility == Visibility.SHOWN ? b : NO_ACTOR);
        }

        assertThat(TARGET.get(client.replica, b)).isEqualTo(a);
        assertThat(client.calls.about(a)).containsExactly("target present", "target absent", "target present");
    }

    @Test
    void aReferenceNeverResolvesToTheNextTenantOfItsTargetsSlot() {
        long holder = world.spawn(UNIT);
        long target = world.spawn(CRATE);
        long item = BAG.add(world, holder);
        BAG.item().maker().set(world, holder, item, target);
        Client client = join();

        world.despawn(target);
        commit();
        world.spawn(CRATE);
        settle();

        assertThat(BAG.item().maker().get(world, holder, item)).isEqualTo(NO_ACTOR);
        assertThat(BAG.item().maker().get(client.replica, holder, item)).isEqualTo(NO_ACTOR);
        assertThat(client.calls.about(holder)).containsExactly("bag[].maker absent");
        assertThatIllegalArgumentException()
                .isThrownBy(() -> TARGET.set(world, holder, target))
                .withMessageContaining("does not exist");
    }

    @Test
    void aReferenceThatWasClearedOrRemovedCallsBackNoMore() {
        long[] holders = spawn(UNIT, 3);
        long target = world.spawn(CRATE);
        TARGET.set(world, holders[0], target);
        TARGET.set(world, holders[1], target);
        BAG.item().maker().set(world, holders[2], BAG.add(world, holders[2]), target);
        Client client = join();
        TARGET.set(world, holders[0], NO_ACTOR);
        world.despawn(holders[1]);
        BAG.clear(world, holders[2]);
        settle();
        client.calls.clear();

        world.despawn(target);
        settle();

        assertThat(client.calls.all()).containsExactly("despawn DESTROYED");
    }
}
