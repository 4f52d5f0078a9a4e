package io.shadowring.spec;

import static io.shadowring.layout.ActorReader.NO_ITEM;
import static io.shadowring.spec.Game.ROUGH;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import io.shadowring.Counter;
import io.shadowring.layout.AngleProperty;
import io.shadowring.layout.BooleanProperty;
import io.shadowring.layout.BytesProperty;
import io.shadowring.layout.DoubleProperty;
import io.shadowring.layout.EnumProperty;
import io.shadowring.layout.FloatProperty;
import io.shadowring.layout.IntProperty;
import io.shadowring.layout.LongProperty;
import io.shadowring.layout.PropertyType;
import io.shadowring.layout.QuaternionProperty;
import io.shadowring.layout.RepLayout;
import io.shadowring.layout.StringProperty;
import io.shadowring.layout.Types;
import io.shadowring.layout.ValueType;
import io.shadowring.layout.Vec2Property;
import io.shadowring.layout.Vec3Property;
import io.shadowring.replica.Replica;
import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.agrona.concurrent.UnsafeBuffer;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Each type carries its whole range to a replica, and refuses what it cannot hold without changing anything. */
class TypesTest extends Scenario {
    enum Stance {
        STANDING,
        CROUCHING,
        PRONE
    }

    private long actor;
    private Replica replica;

    @Test
    void booleansAndEnumsArrive() {
        BooleanProperty flag = declare(Types.bool().withDefault(true));
        assertThat(flag.get(replica, actor)).isTrue();
        flag.set(world, actor, false);
        assertThat(flag.get(settled(), actor)).isFalse();

        EnumProperty<Stance> stance = declare(Types.enumOf(Stance.class).withDefault(Stance.PRONE));
        assertThat(stance.get(replica, actor)).isEqualTo(Stance.PRONE);
        for (Stance value : Stance.values()) {
            stance.set(world, actor, value);
            assertThat(stance.get(settled(), actor)).isEqualTo(value);
        }
        assertRefused(() -> world.putBits(stance.cmd(), actor, NO_ITEM, 3));
    }

    @Test
    void intsHoldBothEndsOfTheirRangeAndNothingBeyond() {
        assertRange(Types.int8(), -128, 127);
        assertRange(Types.int16(), -32_768, 32_767);
        assertRange(Types.int32(), Integer.MIN_VALUE, Integer.MAX_VALUE);
        assertRange(Types.ranged(10, 20), 10, 20);
        assertRange(Types.ranged(-5, -5), -5, -5);
    }

    @ParameterizedTest
    @CsvSource({"-9223372036854775808,9223372036854775807", "0,9223372036854775807", "-3,4294967296", "1,2"})
    void longsHoldBothEndsOfTheirRangeAndNothingBeyond(long min, long max) {
        LongProperty number = declare(Types.rangedLong(min, max));

        for (long value : new long[] {min, max, min, min / 2 + max / 2 + 1, max}) {
            number.set(world, actor, value);
            tick();
            assertThat(number.get(replica, actor)).isEqualTo(value);
        }
        if (min != Long.MIN_VALUE) {
            assertRefused(() -> number.set(world, actor, min - 1));
        }
    }

    @ParameterizedTest
    @ValueSource(doubles = {Double.NaN, Double.POSITIVE_INFINITY, Double.NEGATIVE_INFINITY, -0.0, Float.MIN_VALUE, 0.1})
    void anExactNumberHeldForAHundredTicksIsOneUpdateBitForBit(double value) {
        FloatProperty single = declare(Types.float32());
        assertThat(updatesIn100Ticks(() -> single.set(world, actor, (float) value)))
                .isOne();
        assertThat(Float.floatToRawIntBits(single.get(replica, actor)))
                .isEqualTo(Float.floatToRawIntBits((float) value));

        DoubleProperty wide = declare(Types.float64());
        assertThat(updatesIn100Ticks(() -> wide.set(world, actor, value))).isOne();
        assertThat(Double.doubleToRawLongBits(wide.get(replica, actor))).isEqualTo(Double.doubleToRawLongBits(value));
    }

    @Test
    void aQuantisedNumberReadsAsTheNearestStepOnBothSidesAndNoiseBelowItIsNotSent() {
        DoubleProperty price = declare(Types.quantisedDouble(-10, 10, 0.01));
        SplittableRandom noise = new SplittableRandom(1);

        assertThat(updatesIn100Ticks(() -> price.set(world, actor, -0.0))).isZero();
        assertThat(updatesIn100Ticks(() -> price.set(world, actor, noise.nextDouble(0.066, 0.074))))
                .isOne();

        assertThat(price.get(replica, actor)).isEqualTo(price.get(world, actor)).isEqualTo(0.07);
    }

    @ParameterizedTest
    @ValueSource(floats = {10.01f, -10.01f, Float.NaN, Float.POSITIVE_INFINITY, Float.NEGATIVE_INFINITY, 1e30f})
    void aValueOutsideAQuantisedRangeIsRefused(float value) {
        FloatProperty single = declare(Types.quantisedFloat(-10, 10, 0.01));
        single.set(world, actor, -10f);
        assertThat(single.get(settled(), actor)).isEqualTo(-10f);
        assertRefused(() -> single.set(world, actor, value));

        DoubleProperty wide = declare(Types.quantisedDouble(-10, 10, 0.01));
        assertRefused(() -> wide.set(world, actor, value));
    }

    @Test
    void aStringIsBoundedInBytesOfUtf8AndNeverTruncated() {
        StringProperty text = declare(Types.string(10).withDefault("é"));
        assertThat(text.get(replica, actor)).isEqualTo("é");

        for (String value : List.of("aé€😀", "", "0123456789", "\0")) {
            text.set(world, actor, value);
            assertThat(text.appendTo(settled(), actor, new StringBuilder(">"))).hasToString(">" + value);
        }
        assertRefused(() -> text.set(world, actor, "aé€😀!"));
        assertRefused(() -> text.set(world, actor, "\uD83D"));
    }

    @Test
    void aByteStringCarriesAnyBytesUpToItsLength() {
        BytesProperty blob = declare(Types.bytes(3));
        UnsafeBuffer source = new UnsafeBuffer(new byte[] {9, 0, -1, -128});
        byte[] read = new byte[3];

        blob.set(world, actor, source, 1, 3);

        assertThat(blob.get(settled(), actor, new UnsafeBuffer(read), 0)).isEqualTo(3);
        assertThat(read).containsExactly(0, -1, -128);
        assertRefused(() -> blob.set(world, actor, source, 0, 4));
        assertThatThrownBy(() -> blob.set(world, actor, source, 2, 3)).isInstanceOf(IndexOutOfBoundsException.class);
        assertThat(tick()).isZero();
    }

    @Test
    void aVectorIsWrittenWholeOrNotAtAll() {
        Vec2Property flat = declare(Types.vec2(Types.quantisedFloat(0, 10, 0.5)));
        flat.set(world, actor, 1, 2.4f);
        assertThat(flat.y().get(settled(), actor)).isEqualTo(2.5f);
        assertRefused(() -> flat.set(world, actor, 3, 11));

        Vec3Property deep = declare(Types.vec3(Types.quantisedFloat(0, 10, 0.5)));
        deep.set(world, actor, 1, 2, 3);
        settle();
        assertThat(Stream.of(deep.x(), deep.y(), deep.z()).map(axis -> axis.get(replica, actor)))
                .containsExactly(1f, 2f, 3f);
        assertRefused(() -> deep.set(world, actor, 4, 5, 11));
    }

    @ParameterizedTest
    @ValueSource(floats = {1, -1, 6.2831f, 100, -100})
    void anAngleWrapsAroundTheCircle(float radians) {
        AngleProperty heading = declare(Types.angle(10));

        heading.set(world, actor, radians);

        float read = heading.get(settled(), actor);
        assertThat(read).isBetween(0f, 6.28f);
        assertThat(Math.IEEEremainder(read - radians, 2 * Math.PI)).isCloseTo(0, within(Math.PI / 1024));
        assertRefused(() -> heading.set(world, actor, Float.NaN));
    }

    @Test
    void aQuaternionKeepsItsRotationInItsThreeSmallestComponents() {
        QuaternionProperty facing = declare(Types.quaternion(10));
        assertThat(facing.get(replica, actor, new float[4])).containsExactly(0, 0, 0, 1);
        SplittableRandom random = new SplittableRandom(1);

        for (int i = 0; i < 200; i++) {
            double[] q = i == 0
                    ? new double[] {1, -1, 0, 0}
                    : random.doubles(4, -3, 3).toArray();
            facing.set(world, actor, (float) q[0], (float) q[1], (float) q[2], (float) q[3]);
            assertThat(tick()).isLessThan(20);
            float[] read = facing.get(replica, actor, new float[4]);
            double dot = IntStream.range(0, 4).mapToDouble(n -> q[n] * read[n]).sum();
            double norm = Math.sqrt(Arrays.stream(q).map(part -> part * part).sum());
            assertThat(Math.abs(dot) / norm).isCloseTo(1, within(1e-5));
        }
        assertRefused(() -> facing.set(world, actor, 0, 0, 0, 0));
        assertRefused(() -> facing.set(world, actor, 0, 0, Float.NaN, 1));
    }

    @Test
    void structsAndFixedArraysNest() {
        List<List<IntProperty>> rows = declare(Types.fixedArray(
                Types.struct(s -> s.add("cells", Types.fixedArray(Types.int8().withDefault(4), 3))), 2));

        rows.get(1).get(2).set(world, actor, 9);
        settle();

        assertThat(rows.get(1).get(2).name()).isEqualTo("value[1].cells[2]");
        assertThat(rows.stream().flatMap(List::stream).map(cell -> cell.get(replica, actor)))
                .containsExactly(4, 4, 4, 4, 4, 9);
    }

    @Test
    void oneStructTypeServesSeveralLayouts() {
        PropertyType<IntProperty> armour = Types.struct(s -> s.add("plates", Types.int8()));
        RepLayout.Builder tanks = RepLayout.builder("tank");
        RepLayout.Builder towers = RepLayout.builder("tower");
        towers.add("height", Types.int64());
        IntProperty tankPlates = tanks.add("armour", armour);
        IntProperty towerPlates = towers.add("armour", armour);
        restart(tanks.build(), towers.build());
        long tank = world.spawn(world.schema().layouts().get(0));
        long tower = world.spawn(world.schema().layouts().get(1));

        tankPlates.set(world, tank, 1);
        towerPlates.set(world, tower, 2);
        replica = join().replica;

        assertThat(tankPlates.get(replica, tank)).isEqualTo(1);
        assertThat(towerPlates.get(replica, tower)).isEqualTo(2);
    }

    @ParameterizedTest
    @ValueSource(ints = {63, 64, 65, 1024, RepLayout.MAX_CMDS})
    void aLayoutOfThousandsOfPropertiesSendsAnyOfThem(int count) {
        RepLayout.Builder builder = RepLayout.builder("wide");
        List<LongProperty> all = IntStream.range(0, count)
                .mapToObj(i -> builder.add("p" + i, i % 3 == 0 ? Types.int64() : Types.rangedLong(0, 9999)))
                .toList();
        start(builder.build());
        connect(ROUGH, count);

        all.forEach(property -> property.set(world, actor, property.cmd().id() + 1L));
        settle();
        assertThat(all)
                .allMatch(property ->
                        property.get(replica, actor) == property.cmd().id() + 1);

        all.get(count - 1).set(world, actor, 0);
        assertThat(tick()).as("one property, to two clients").isLessThan(2 * 32);
        assertThat(all.get(count - 1).get(settled(), actor)).isZero();
    }

    private void assertRange(ValueType<IntProperty, Integer> type, int min, int max) {
        IntProperty number = declare(type);
        assertThat(number.get(replica, actor))
                .as("the value nearest to zero")
                .isEqualTo(Math.max(min, Math.min(max, 0)));
        for (int value : new int[] {min, max, min}) {
            number.set(world, actor, value);
            tick();
            assertThat(number.get(replica, actor)).isEqualTo(value);
        }
        assertRefused(() -> world.putBits(number.cmd(), actor, NO_ITEM, max + 1L));
        if (min != Integer.MIN_VALUE) {
            assertRefused(() -> number.set(world, actor, min - 1));
            assertRefused(() -> number.set(world, actor, max + 1));
        }
    }

    private void assertRefused(ThrowingCallable write) {
        settle();
        assertThatIllegalArgumentException().isThrownBy(write).withMessageContaining("property=value");
        assertThat(tick()).as("bytes after a refused write").isZero();
    }

    private long updatesIn100Ticks(Runnable write) {
        long before = world.counter(Counter.PACKETS_SENT);
        for (int i = 0; i < 100; i++) {
            write.run();
            tick();
        }
        return world.counter(Counter.PACKETS_SENT) - before;
    }

    /** Starts over with one actor that has one property, and one client. */
    private <P> P declare(PropertyType<P> type) {
        RepLayout.Builder builder = RepLayout.builder("thing");
        P property = builder.add("value", type);
        start(builder.build());
        return property;
    }

    private void start(RepLayout layout) {
        restart(layout);
        actor = world.spawn(layout);
        replica = join().replica;
    }

    private Replica settled() {
        settle();
        return replica;
    }
}
