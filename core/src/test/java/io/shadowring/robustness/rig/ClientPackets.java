package io.shadowring.robustness.rig;

import io.shadowring.Receipt;
import io.shadowring.replica.Replica;
import io.shadowring.server.Connection;
import io.shadowring.testing.Faults;
import io.shadowring.testing.Link;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.agrona.concurrent.UnsafeBuffer;

/**
 * Slips an {@link Injection} into what one client of a match sends. Whatever the connection accepts, its memory stays
 * bounded and another client stays whole and becomes exact. Whatever it drops must leave the bytes that it is sent
 * afterwards as they would have been.
 */
public final class ClientPackets implements Target {
    private static final int MOMENTS = 16;
    private static final int FOLLOWING_TICKS = 8;
    private static final long MOST_MAPPED = 1 << 20;

    private final Map<Integer, Long> undisturbed = new HashMap<>();

    @Override
    public List<byte[]> seeds() {
        List<byte[]> seeds = new ArrayList<>();
        try (Run run = new Run()) {
            for (int moment = 0; moment < MOMENTS; moment++) {
                run.tick();
                for (byte[] packet : run.answers) {
                    seeds.add(new Injection(moment, List.of(packet)).toBytes());
                }
            }
        }
        return seeds;
    }

    @Override
    public boolean check(byte[] input) {
        Injection injection = Injection.parse(input);
        int moment = injection.moment() % MOMENTS;
        List<byte[]> accepted = new ArrayList<>();
        long observed = run(moment, injection.packets(), accepted);
        boolean whole = accepted.size() == injection.packets().size();
        if (!whole) {
            long expected = accepted.isEmpty()
                    ? undisturbed.computeIfAbsent(moment, unused -> run(moment, List.of(), accepted))
                    : run(moment, accepted, new ArrayList<>());
            Game.require(observed == expected, "a dropped packet changed what the connection is sent");
        }
        return whole;
    }

    private static long run(int moment, List<byte[]> injected, List<byte[]> accepted) {
        try (Run run = new Run()) {
            for (int tick = 0; tick <= moment; tick++) {
                run.tick();
            }
            for (byte[] packet : injected) {
                if (run.suspect.receive(new UnsafeBuffer(packet), 0, packet.length) == Receipt.ACCEPTED) {
                    accepted.add(packet);
                }
            }
            for (int tick = 0; tick < FOLLOWING_TICKS; tick++) {
                run.tick();
            }
            Game.require(run.suspect.offHeapBytes() <= MOST_MAPPED, "the connection's memory grew");
            if (!accepted.isEmpty()) {
                run.match.requireConvergence();
            }
            return run.sent.value();
        }
    }

    /** A match of a bystander and a suspect, whose replica is not checked since its lies may well corrupt it. */
    private static final class Run implements AutoCloseable {
        final Match match = new Match(6, 11);
        final Connection suspect = match.world.connect(Game.SCHEMA);
        final Digest sent = new Digest();

        /** What the suspect's replica sent in the last tick. */
        final List<byte[]> answers = new ArrayList<>();

        private final Replica replica = new Replica(Game.SCHEMA);
        private final Link link = new Link(suspect, replica, Client.ROUGH, 1);

        Run() {
            match.join(Faults.NONE);
        }

        void tick() {
            match.play(1);
            suspect.send((buffer, offset, length) -> {
                sent.onPacket(buffer, offset, length);
                link.toClient().onPacket(buffer, offset, length);
            });
            link.toClient().deliver(replica::receive);
            replica.sendEvent(
                    Replica.NO_ACTOR, replica.startEvent(match.world.tick() % 2 == 0 ? Game.ORDER : Game.AIM));
            answers.clear();
            replica.send(Injection.into(answers));
            answers.forEach(packet -> link.toServer().onPacket(new UnsafeBuffer(packet), 0, packet.length));
            link.toServer().deliver(suspect::receive);
        }

        @Override
        public void close() {
            replica.close();
            match.close();
        }
    }
}
