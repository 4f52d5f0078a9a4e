package io.shadowring.spec;

import static io.shadowring.spec.Game.CRATE;
import static io.shadowring.spec.Game.HEALTH;
import static io.shadowring.spec.Game.HEAT;
import static io.shadowring.spec.Game.MOTION;
import static io.shadowring.spec.Game.NAME;
import static io.shadowring.spec.Game.RACE;
import static io.shadowring.spec.Game.UNIT;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.shadowring.layout.Shape;
import org.agrona.ExpandableArrayBuffer;
import org.agrona.concurrent.UnsafeBuffer;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** An actor's scalars can be written as one row, and the commit finds what differs. */
class BulkRowTest extends Scenario {
    private final ExpandableArrayBuffer row = new ExpandableArrayBuffer();
    private long unit;
    private Client client;

    @BeforeEach
    void readARow() {
        unit = world.spawn(UNIT);
        NAME.set(world, unit, "kept");
        client = join();
        assertThat(world.getRow(unit, row, 0)).isEqualTo(UNIT.shape().cellBytes());
    }

    @Test
    void onlyWhatDiffersIsSent() {
        world.putRow(unit, row, 0);
        assertThat(tick()).isZero();

        row.putInt(HEALTH.cmd().offset(), 7);
        row.putFloat(HEAT.cmd().offset(), 1.5f);
        world.putRow(unit, row, 0);
        settle();

        assertThat(client.calls.all()).containsExactly("change health heat");
        assertThat(HEAT.get(client.replica, unit)).isEqualTo(1.5f);
    }

    @Test
    void aRowWithOneBadValueIsRefusedWhole() {
        row.putInt(HEALTH.cmd().offset(), 7);
        row.putInt(MOTION.playing().cmd().offset(), 2);

        assertThatIllegalArgumentException()
                .isThrownBy(() -> world.putRow(unit, row, 0))
                .withMessageContaining("motion.playing");
        assertThat(HEALTH.get(world, unit)).isEqualTo(100);
    }

    @Test
    void aRowCannotChangeWhatIsFrozenOrReserved() {
        row.putInt(RACE.cmd().offset(), 1);
        assertThatIllegalStateException()
                .isThrownBy(() -> world.putRow(unit, row, 0))
                .withMessageContaining("race");

        row.putInt(NAME.cmd().cell() * Shape.CELL_BYTES, 1);
        assertThatIllegalArgumentException()
                .isThrownBy(() -> world.putRow(unit, row, 0))
                .withMessageContaining("name");
    }

    @Test
    void aBufferShorterThanTheRowIsRefused() {
        assertThatThrownBy(() -> world.putRow(unit, new UnsafeBuffer(new byte[8]), 0))
                .isInstanceOf(IndexOutOfBoundsException.class);
    }

    @Test
    void paddingInARowIsNeverSent() {
        long crate = world.spawn(CRATE);
        settle();

        row.putInt(0, 0);
        row.putInt(Shape.CELL_BYTES, -1);
        world.putRow(crate, row, 0);

        assertThat(tick()).isZero();
    }
}
