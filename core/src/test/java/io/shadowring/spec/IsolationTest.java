package io.shadowring.spec;

import static io.shadowring.spec.Game.BLACKOUT;
import static io.shadowring.spec.Game.HIT;
import static io.shadowring.spec.Game.ROUGH;
import static io.shadowring.spec.Game.SCORE;
import static io.shadowring.spec.Game.UNIT;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** One client's troubles change nothing for the others. */
class IsolationTest extends Scenario {
    @Test
    void aClientThatStallsAndThenDisconnectsInMidTickChangesNoByteOfTheOthers() {
        assertThat(othersPackets(true)).hasSizeGreaterThan(500).isEqualTo(othersPackets(false));
    }

    private List<String> othersPackets(boolean trouble) {
        restart(config().packetSize(200));
        checkOnlyWhenSettled();
        long[] units = spawn(UNIT, 60);
        Client before = connect();
        Client troubled = connect();
        Client after = connect(ROUGH, 1);
        world.setOwner(units[0], troubled.connection);
        SplittableRandom random = new SplittableRandom(1);
        for (int i = 0; i < 150; i++) {
            Arrays.stream(units).forEach(unit -> SCORE.set(world, unit, random.nextInt()));
            world.events().sendToViewers(units[1], HIT.from(world, i));
            commit();
            before.exchange();
            if (trouble && i == 10) {
                troubled.link.setFaults(BLACKOUT);
            } else if (trouble && i == 120) {
                troubled.connection.close();
            }
            troubled.exchange();
            after.exchange();
        }
        return Stream.concat(before.wire.hex().stream(), after.wire.hex().stream())
                .toList();
    }
}
