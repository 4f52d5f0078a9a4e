package io.shadowring.robustness;

import static org.assertj.core.api.Assertions.assertThat;

import io.shadowring.offheap.Pool;
import io.shadowring.robustness.rig.ClientPackets;
import io.shadowring.robustness.rig.Injection;
import io.shadowring.robustness.rig.SchemaBytes;
import io.shadowring.robustness.rig.ServerPackets;
import io.shadowring.robustness.rig.Target;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.SplittableRandom;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

/** The fuzzer's targets, given seeded damage instead. Each target's class says what it checks. */
class DamagedInputTest {
    private final long bytesBefore = Pool.processBytes();

    @AfterEach
    void allMemoryIsReturned() {
        assertThat(Pool.processBytes()).isEqualTo(bytesBefore);
    }

    @Test
    void aReplicaAppliesAMutatedPacketWholeOrNotAtAll() {
        mutate(new ServerPackets(), 3000);
    }

    @Test
    void aConnectionAppliesAMutatedPacketWholeOrNotAtAll() {
        mutate(new ClientPackets(), 600);
    }

    @Test
    void aMutatedSchemaIsRefusedOrWorks() {
        mutate(new SchemaBytes(), 2000);
    }

    @Test
    void aServerPacketCutAtAnyByteIsDropped() {
        truncatePackets(new ServerPackets());
    }

    @Test
    void aClientPacketCutAtAnyByteIsDropped() {
        truncatePackets(new ClientPackets());
    }

    @Test
    void aSchemaCutAtAnyByteIsRefused() {
        Target target = new SchemaBytes();
        for (byte[] seed : target.seeds()) {
            assertThat(target.check(seed)).isTrue();
            for (int length = 0; length < seed.length; length++) {
                assertThat(target.check(Arrays.copyOf(seed, length))).isFalse();
            }
        }
    }

    private static void truncatePackets(Target target) {
        int cuts = 0;
        for (byte[] seed : target.seeds()) {
            Injection whole = Injection.parse(seed);
            byte[] packet = whole.packets().get(0);
            // A packet that has come before is known by its header alone.
            boolean fresh = !target.check(new Injection(whole.moment(), List.of(Arrays.copyOf(packet, 3))).toBytes());
            for (int length = 0; fresh && length < packet.length; length++, cuts++) {
                byte[] cut = new Injection(whole.moment(), List.of(Arrays.copyOf(packet, length))).toBytes();
                assertThat(target.check(cut)).as(HexFormat.of().formatHex(cut)).isFalse();
            }
        }
        assertThat(cuts).isGreaterThan(100);
    }

    private static void mutate(Target target, int inputs) {
        SplittableRandom random = new SplittableRandom(1);
        List<byte[]> seeds = target.seeds();
        int accepted = 0;
        for (int i = 0; i < inputs; i++) {
            byte[] input = seeds.get(random.nextInt(seeds.size())).clone();
            for (int edits = 1 + random.nextInt(3); edits > 0; edits--) {
                int at = random.nextInt(input.length);
                input[at] = (byte) (random.nextBoolean() ? input[at] ^ 1 << random.nextInt(8) : random.nextInt());
            }
            try {
                accepted += target.check(input) ? 1 : 0;
            } catch (RuntimeException | AssertionError e) {
                throw new AssertionError("input=" + HexFormat.of().formatHex(input), e);
            }
        }
        assertThat(accepted).as("mutations that got past the checks").isBetween(inputs / 50, inputs - inputs / 50);
    }
}
