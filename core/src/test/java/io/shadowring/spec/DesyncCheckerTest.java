package io.shadowring.spec;

import static io.shadowring.spec.Game.CRATE;
import static io.shadowring.spec.Game.GOLD;
import static io.shadowring.spec.Game.HEALTH;
import static io.shadowring.spec.Game.NAME;
import static io.shadowring.spec.Game.PATH;
import static io.shadowring.spec.Game.UNIT;
import static io.shadowring.spec.Game.WEIGHT;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import io.shadowring.server.Visibility;
import io.shadowring.testing.Desync;
import io.shadowring.testing.DesyncChecker;
import java.util.List;
import org.junit.jupiter.api.Test;

/** The checker finds a replica that is wrong, and names the actor and the property. */
class DesyncCheckerTest extends Scenario {
    @Test
    void itNamesEachPropertyThatAReplicaLacks() {
        long unit = world.spawn(UNIT);
        Client client = join();

        HEALTH.set(world, unit, 7);
        NAME.set(world, unit, "Ann");
        PATH.add(world, unit);
        GOLD.set(world, unit, 5);
        commitAndDrop(client);

        List<Desync> found = compare(client);
        assertThat(found)
                .extracting(Desync::actor, Desync::property, Desync::expected, Desync::actual)
                .containsExactly(
                        tuple(unit, "health", "7", "100"),
                        tuple(unit, "name", "\"Ann\"", "\"\""),
                        tuple(unit, "path", "[0: path[]=0]", "[]"));
        assertThat(found.get(0).toString()).contains("unit", Long.toString(unit), "property=health", "expected=7");
    }

    @Test
    void itNamesAnActorThatIsMissingOrShouldBeGone() {
        long gone = world.spawn(UNIT);
        long hidden = world.spawn(UNIT);
        Client client = join();

        long missing = world.spawn(CRATE);
        world.despawn(gone);
        world.setVisibility(client.connection, hidden, Visibility.HIDDEN);
        commitAndDrop(client);

        assertThat(compare(client))
                .allMatch(desync -> desync.property().equals(Desync.PRESENCE))
                .extracting(Desync::actor, Desync::actual)
                .containsExactlyInAnyOrder(tuple(missing, "absent"), tuple(gone, "present"), tuple(hidden, "present"));
    }

    @Test
    void itTellsAReplicaThatIsMerelyBehindFromOneThatHoldsWhatItNeverCould() {
        long unit = world.spawn(UNIT);
        long secret = world.spawn(CRATE);
        GOLD.set(world, unit, 5);
        Client owner = connect();
        Client stranger = connect();
        world.setOwner(unit, owner.connection);
        world.setVisibility(stranger.connection, secret, Visibility.HIDDEN);
        DesyncChecker honest = new DesyncChecker(world);
        DesyncChecker crossed = new DesyncChecker(world);
        honest.watch(owner.connection, owner.replica);
        crossed.watch(stranger.connection, owner.replica);

        tick();
        List.of(honest, crossed).forEach(DesyncChecker::recordCommit);
        HEALTH.set(world, unit, 1);
        commitAndDrop(owner);
        List.of(honest, crossed).forEach(DesyncChecker::recordCommit);

        assertThat(honest.checkWholeActors()).isEmpty();
        assertThat(crossed.checkWholeActors())
                .extracting(Desync::actor, Desync::property)
                .containsExactlyInAnyOrder(tuple(unit, "gold"), tuple(secret, Desync.PRESENCE));
    }

    @Test
    void itFindsAValueThatWasDamagedOnItsWay() {
        Client client = join();
        DesyncChecker checker = new DesyncChecker(world);
        checker.watch(client.connection, client.replica);
        WEIGHT.set(world, world.spawn(CRATE), 1);
        Packets packets = commitAndHold(client);
        checker.recordCommit();

        packets.forEach((buffer, offset, length) -> {
            buffer.byteArray()[length - 3] ^= 1;
            client.replica.receive(buffer, offset, length);
        });

        assertThat(checker.checkWholeActors()).extracting(Desync::property).containsExactly("weight");
    }

    private List<Desync> compare(Client client) {
        return DesyncChecker.compare(world, client.connection, client.replica);
    }
}
