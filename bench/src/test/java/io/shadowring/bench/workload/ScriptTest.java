package io.shadowring.bench.workload;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class ScriptTest {
    private static final int ACTORS = 10_000;

    @Test
    void shouldMoveATenthOfTheActorsByAtMostHalfAUnitAndHurtAHundredth() {
        ActorTable before = new Script(Workload.ARENA.standard()).state();
        Script script = new Script(Workload.ARENA.standard());

        script.advance();

        assertThat(changed(before, script.state(), Field.YAW)).isEqualTo(1_000);
        assertThat(changed(before, script.state(), Field.HEALTH)).isEqualTo(100);
        assertThat(changed(before, script.state(), Field.VX)).isZero();
        for (int i = 0; i < script.moves(); i++) {
            assertThat(script.x(i)).isCloseTo(before.real(script.moved(i), Field.X), within(0.501f));
        }
    }

    @Test
    void shouldGiveTheSameWritesForTheSameSeedOnly() {
        assertThat(changed(churned(7), churned(7), Field.X)).isZero();
        assertThat(changed(churned(7), churned(8), Field.X)).isGreaterThan(ACTORS / 2);
    }

    @Test
    void shouldShowEachClientItsOwnTenthUnderInterest() {
        Script script = new Script(Workload.INTEREST.standard());

        assertThat(IntStream.range(0, ACTORS).filter(actor -> script.sees(3, actor)))
                .hasSize(1_000);
        assertThat(IntStream.range(0, ACTORS).filter(actor -> script.sees(3, actor) && script.sees(4, actor)))
                .hasSizeBetween(50, 150);
    }

    private static ActorTable churned(long seed) {
        Script script = new Script(new Scenario(Workload.CHURN, ACTORS, 1, seed));
        for (int tick = 0; tick < 10; tick++) {
            script.advance();
        }
        return script.state();
    }

    private static long changed(ActorTable one, ActorTable other, Field field) {
        return IntStream.range(0, ACTORS)
                .filter(actor -> one.bits(actor, field) != other.bits(actor, field))
                .count();
    }
}
