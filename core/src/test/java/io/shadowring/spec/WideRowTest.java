package io.shadowring.spec;

import static org.assertj.core.api.Assertions.assertThat;

import io.shadowring.layout.IntProperty;
import io.shadowring.layout.RepLayout;
import io.shadowring.layout.Types;
import io.shadowring.layout.Vec3Property;
import io.shadowring.replica.Replica;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.agrona.concurrent.UnsafeBuffer;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A commit compares a wide row only as far as it was written, and must miss nothing for that. */
class WideRowTest extends Scenario {
    @ParameterizedTest
    @ValueSource(ints = {17, 64, 65, 200, 4096})
    void aWriteAnywhereInARowArrivesWithItsCommit(int width) {
        RepLayout.Builder builder = RepLayout.builder("wide");
        List<IntProperty> cells = IntStream.range(0, width)
                .mapToObj(i -> builder.add("cell" + i, Types.int32()))
                .toList();
        RepLayout layout = builder.build();
        restart(layout);
        checkOnlyWhenSettled();
        long actor = world.spawn(layout);
        Client client = join();
        SplittableRandom random = new SplittableRandom(width);
        UnsafeBuffer row = new UnsafeBuffer(new byte[layout.shape().cellBytes()]);

        for (int i = 1; i <= 200; i++) {
            IntProperty first = cells.get(i == 1 ? width - 1 : random.nextInt(width));
            IntProperty second = cells.get(random.nextInt(width));
            if (i % 5 == 0) {
                world.getRow(actor, row, 0);
                row.putInt(first.cmd().offset(), i);
                world.putRow(actor, row, 0);
            } else {
                first.set(world, actor, i);
            }
            second.set(world, actor, i);
            tick();

            assertThat(first.get(client.replica, actor))
                    .isEqualTo(second.get(client.replica, actor))
                    .isEqualTo(i);
        }
        settle();
    }

    @ParameterizedTest
    @ValueSource(ints = {13, 14, 15, 16, 30, 31, 62, 63})
    void aVectorThatStraddlesCacheLinesArrivesWhole(int cellsBefore) {
        RepLayout.Builder builder = RepLayout.builder("wide");
        IntProperty first = builder.add("first", Types.int32());
        builder.add("others", Types.fixedArray(Types.int32(), cellsBefore - 1));
        Vec3Property place = builder.add("place", Types.vec3(Types.float32()));
        RepLayout layout = builder.build();
        restart(layout);
        long actor = world.spawn(layout);
        Replica replica = join().replica;

        for (int i = 1; i <= 6; i++) {
            place.set(world, actor, i, 10 * i, 100 * i);
            first.set(world, actor, i / 3);
            tick();

            assertThat(Stream.of(place.x(), place.y(), place.z()).map(axis -> axis.get(replica, actor)))
                    .containsExactly(1f * i, 10f * i, 100f * i);
        }
    }
}
