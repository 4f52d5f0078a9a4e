package io.shadowring.smoothing;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import com.sun.management.ThreadMXBean;
import io.shadowring.layout.AngleProperty;
import io.shadowring.layout.FloatProperty;
import io.shadowring.layout.IntProperty;
import io.shadowring.layout.QuaternionProperty;
import io.shadowring.layout.RepLayout;
import io.shadowring.layout.Schema;
import io.shadowring.layout.StringProperty;
import io.shadowring.layout.Types;
import io.shadowring.layout.Vec2Property;
import io.shadowring.replica.Changes;
import io.shadowring.replica.Replica;
import io.shadowring.replica.ReplicaListener;
import io.shadowring.server.Visibility;
import io.shadowring.server.World;
import io.shadowring.testing.Faults;
import io.shadowring.testing.Link;
import java.lang.management.ManagementFactory;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class InterpolatorTest {
    private final RepLayout.Builder builder = RepLayout.builder("Ship");
    private final Vec2Property position = builder.add("position", Types.vec2(Types.float32()));
    private final FloatProperty x = position.x();
    private final AngleProperty yaw = builder.add("yaw", Types.angle(16));
    private final QuaternionProperty attitude = builder.add("attitude", Types.quaternion(16));
    private final IntProperty fuel = builder.add("fuel", Types.int32());
    private final IntProperty lives = builder.add("lives", Types.int8());
    private final StringProperty name = builder.add("name", Types.string(8));
    private final RepLayout ship = builder.build();
    private final Schema schema = Schema.of(ship);
    private final World world = new World(schema);
    private final Replica replica = new Replica(schema);
    private final Link link = new Link(world.connect(schema), replica, Faults.NONE, 7);
    private final Interpolator smooth = Interpolator.builder(replica)
            .mark(position, yaw, attitude, fuel)
            .hold(lives)
            .teleportOn(lives)
            .build();
    private final long actor = world.spawn(ship);
    private final float[] xyzw = new float[4];

    @BeforeEach
    void listen() {
        replica.setListener(smooth.listener());
    }

    @AfterEach
    void close() {
        smooth.close();
        replica.close();
        world.close();
    }

    @Test
    void numbersAndVectorsMoveInALineBetweenTicksAndStopAtTheNewest() {
        tick();
        position.set(world, actor, 8, -4);
        fuel.set(world, actor, 10);
        long second = tick();

        assertThat(xAt(second - 0.75)).isEqualTo(2);
        assertThat(smooth.get(position.y(), actor)).isEqualTo(-1);
        assertThat(smooth.get(fuel, actor)).isEqualTo(2.5);
        assertThat(xAt(second + 5.0)).isEqualTo(8);
    }

    @Test
    void anAngleTurnsTheShortWayAcrossZero() {
        yaw.set(world, actor, -0.1f);
        tick();
        yaw.set(world, actor, 0.3f);
        long second = tick();

        smooth.advanceTo(second - 0.875);
        assertThat(smooth.get(yaw, actor)).isCloseTo((float) (2 * Math.PI - 0.05), within(1e-3f));
        smooth.advanceTo(second - 0.5);
        assertThat(smooth.get(yaw, actor)).isCloseTo(0.1f, within(1e-3f));
    }

    @Test
    void aRotationTurnsSteadilyAlongTheShortArcWhenItsSignFlips() {
        turnAboutZ(-30);
        tick();
        turnAboutZ(-150);
        smooth.advanceTo(tick() - 0.75);

        float[] q = smooth.get(attitude, actor, new float[4]);
        assertThat(Math.toDegrees(2 * Math.atan(q[2] / q[3]))).isCloseTo(-60, within(0.05));
        assertThat(Math.hypot(q[2], q[3])).isCloseTo(1, within(1e-4));
    }

    @Test
    void anActorThatRestedForLongStartsToMoveOnlyInTheTickThatItDid() {
        for (int i = 0; i < 1000; i++) {
            smooth.advanceTo(tick() - 4.0);
        }
        x.set(world, actor, 10);
        long moved = tick();

        assertThat(xAt(moved - 1.0)).isZero();
        assertThat(xAt(moved - 0.5)).isEqualTo(5);
    }

    @Test
    void steadyMotionStaysOnItsLineUnderLossAndReordering() {
        link.setFaults(Faults.NONE.withLoss(0.2).withRoundTrip(3).withJitter(2));
        for (int i = 0; i < 500; i++) {
            x.set(world, actor, (float) (world.tick() + 1));
            double renderTick = tick() - 10.25;
            if (i > 20) {
                assertThat(xAt(renderTick)).isCloseTo((float) renderTick, within(1e-3f));
            }
        }
    }

    @Test
    void afterALossLongerThanTheDelayItGlidesOnFromWhereItWasDrawn() {
        tick();
        link.setFaults(Faults.NONE.withLoss(1));
        for (int i = 1; i <= 4; i++) {
            x.set(world, actor, i);
            smooth.advanceTo(tick() - 1.0);
        }
        link.setFaults(Faults.NONE);
        x.set(world, actor, 6);
        long repaired = tick();

        assertThat(smooth.get(x, actor)).isZero();
        assertThat(xAt(repaired - 1.0)).isEqualTo(3);
    }

    @Test
    void anActorIsShownFromTheTickOfItsSpawnUpToThatOfItsDespawn() {
        x.set(world, actor, 100);
        long spawned = tick();
        world.despawn(actor);
        tick();
        long tenant = world.spawn(ship);
        long replaced = tick();

        smooth.advanceTo(spawned - 0.5);
        assertThat(smooth.actorCount()).isZero();
        assertThat(xAt(spawned + 0.5)).isEqualTo(100);
        assertThat(replica.exists(actor)).isFalse();
        smooth.advanceTo(spawned + 1.0);
        assertThat(smooth.exists(actor)).isFalse();
        smooth.advanceTo((double) replaced);
        assertThat(smooth.actorAt(0)).isEqualTo(tenant);
        assertThat(smooth.get(x, tenant)).isZero();
    }

    @Test
    void anActorThatLeavesAndReturnsDoesNotGlideAcrossItsAbsence() {
        long first = tick();
        world.setVisibility(link.connection(), actor, Visibility.HIDDEN);
        tick();
        x.set(world, actor, 50);
        world.setVisibility(link.connection(), actor, Visibility.SHOWN);
        tick();

        assertThat(xAt(first + 0.9)).isZero();
        smooth.advanceTo(first + 1.5);
        assertThat(smooth.exists(actor)).isFalse();
        assertThat(xAt(first + 2.0)).isEqualTo(50);
    }

    @Test
    void aTeleportAndAHeldValueTakeEffectAtTheirTick() {
        tick();
        x.set(world, actor, 900);
        lives.set(world, actor, 2);
        long respawned = tick();

        assertThat(xAt(respawned - 0.1)).isZero();
        assertThat(smooth.bits(lives.cmd(), actor)).isZero();
        assertThat(xAt((double) respawned)).isEqualTo(900);
        assertThat(smooth.bits(lives.cmd(), actor)).isEqualTo(2);
    }

    @Test
    void itStartsFromTheActorsThatAReplicaHoldsAndPassesCallbacksOn() {
        x.set(world, actor, 2);
        tick();
        List<Long> changed = new ArrayList<>();
        try (Interpolator late = Interpolator.builder(replica).mark(x).build()) {
            replica.setListener(late.listener(new ReplicaListener() {
                @Override
                public void onChange(long which, Changes changes) {
                    changed.add(which);
                }
            }));
            x.set(world, actor, 4);
            late.advanceTo(tick() - 0.5);

            assertThat(late.get(x, actor)).isEqualTo(3);
            assertThat(changed).containsExactly(actor);
        }
    }

    @Test
    void churnLeavesMemoryFlatEvenIfNothingIsDrawn() {
        churn(1000, false);
        long before = smooth.offHeapBytes();
        churn(10_000, false);

        assertThat(smooth.offHeapBytes()).isEqualTo(before);
    }

    @Test
    void feedingAndDrawingMakeNoGarbage() {
        ThreadMXBean threads = (ThreadMXBean) ManagementFactory.getThreadMXBean();
        long least = Long.MAX_VALUE;
        // The JIT and class loading allocate now and then; garbage would show in every round.
        for (int round = 0; round < 5; round++) {
            long before = threads.getCurrentThreadAllocatedBytes();
            churn(1000, true);
            least = Math.min(least, threads.getCurrentThreadAllocatedBytes() - before);
        }

        assertThat(least).isZero();
    }

    @Test
    void misuseNamesItsCause() {
        smooth.advanceTo((double) tick());

        assertThatThrownBy(() -> smooth.get(lives, actor)).hasMessageContaining("property=lives");
        assertThatThrownBy(() -> smooth.get(x, actor + 1)).hasMessageContaining("unknown handle");
        assertThatThrownBy(() -> Interpolator.builder(replica).mark(name)).hasMessageContaining("property=name");
        smooth.close();
        x.set(world, actor, 1);
        tick();
        assertThatThrownBy(() -> smooth.get(x, actor)).hasMessageContaining("closed");
    }

    private void churn(int ticks, boolean draw) {
        long visitor = world.spawn(ship);
        for (int i = 0; i < ticks; i++) {
            x.set(world, actor, i);
            world.despawn(visitor);
            visitor = world.spawn(ship);
            long tick = tick();
            if (draw) {
                smooth.advanceTo(tick - 2.5);
                for (int a = 0; a < smooth.actorCount(); a++) {
                    smooth.get(attitude, smooth.actorAt(a), xyzw);
                    xyzw[0] = smooth.get(x, smooth.actorAt(a)) + smooth.get(yaw, smooth.actorAt(a));
                }
            }
        }
        world.despawn(visitor);
    }

    private void turnAboutZ(double degrees) {
        double half = Math.toRadians(degrees) / 2;
        attitude.set(world, actor, 0, 0, (float) Math.sin(half), (float) Math.cos(half));
    }

    private float xAt(double renderTick) {
        smooth.advanceTo(renderTick);
        return smooth.get(x, actor);
    }

    private long tick() {
        long tick = world.commit();
        link.step();
        return tick;
    }
}
