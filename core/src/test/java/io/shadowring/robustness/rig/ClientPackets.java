package io.shadowring.robustness.rig;

import io.shadowring.Receipt;
import io.shadowring.replica.Replica;
import io.shadowring.server.Connection;
import io.shadowring.testing.Faults;
import io.shadowring.testing.Link;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import org.agrona.concurrent.UnsafeBuffer;

/**
 * Slips an {@link Injection} into what one client of a match sends. Whatever the connection accepts, its memory stays
 * bounded and another client stays whole and becomes exact. Whatever it drops must leave the bytes that it is sent
 * afterwards as they would have been.
 *
 * <p>An input first goes to a server alone, which is fed both clients' taped answers. If it sends them the bytes of the
 * undisturbed match, replicas would have given just those answers. Only if it does not is the match played with replicas.
 */
public final class ClientPackets implements Target {
    private static final int MOMENTS = 16;
    private static final int FOLLOWING_TICKS = 8;
    private static final long MOST_MAPPED = 1 << 20;

    /** One in this many accepted inputs that change no byte is played to convergence all the same. */
    private static final int SAMPLED = 16;

    private final List<byte[]> seeds = new ArrayList<>();
    private final List<Arrivals> tape;
    private final Map<Integer, Outcome> undisturbed = new HashMap<>();

    /** What reached the server in one tick. */
    private record Arrivals(List<byte[]> fromBystander, List<byte[]> fromSuspect) {}

    /** The injected packets that were accepted, and a digest of what was sent to the two clients. */
    private record Outcome(List<byte[]> accepted, long sent) {}

    public ClientPackets() {
        try (Live run = new Live()) {
            for (int moment = 0; moment < MOMENTS + FOLLOWING_TICKS; moment++) {
                run.tick();
                for (byte[] packet : moment < MOMENTS ? run.answers : List.<byte[]>of()) {
                    seeds.add(new Injection(moment, List.of(packet)).toBytes());
                }
            }
            tape = run.arrivals;
            Game.require(taped(MOMENTS - 1, List.of()).sent == run.sent.value(), "the tape is not of this match");
            run.match.requireConvergence();
        }
    }

    @Override
    public List<byte[]> seeds() {
        return seeds;
    }

    @Override
    public boolean check(byte[] input) {
        Injection injection = Injection.parse(input);
        int moment = injection.moment() % MOMENTS;
        List<byte[]> packets = injection.packets();
        Outcome observed = taped(moment, packets);
        boolean changed = observed.sent != undisturbed.computeIfAbsent(moment, at -> taped(at, List.of())).sent;
        boolean whole = observed.accepted.size() == packets.size();
        if (observed.accepted.isEmpty()) {
            requireNoTrace(!changed);
        } else if (changed || Arrays.hashCode(input) % SAMPLED == 0) {
            long sent = live(moment, packets);
            requireNoTrace(whole || sent == live(moment, observed.accepted));
        } else {
            requireNoTrace(whole || observed.sent == taped(moment, observed.accepted).sent);
        }
        return whole;
    }

    private static void requireNoTrace(boolean same) {
        Game.require(same, "a dropped packet changed what is sent");
    }

    private Outcome taped(int moment, List<byte[]> injected) {
        try (Taped run = new Taped(tape)) {
            return run.play(moment, injected);
        }
    }

    private static long live(int moment, List<byte[]> injected) {
        try (Live run = new Live()) {
            long sent = run.play(moment, injected).sent;
            run.match.requireConvergence();
            return sent;
        }
    }

    private static Receipt feed(Connection connection, byte[] packet) {
        return connection.receive(new UnsafeBuffer(packet), 0, packet.length);
    }

    /** A match of a suspect and a bystander. */
    private abstract static class Run implements AutoCloseable {
        final Match match = new Match(6, 11);
        final Connection suspect = match.world.connect(Game.SCHEMA);
        final Digest sent = new Digest();

        abstract void tick();

        final Outcome play(int moment, List<byte[]> injected) {
            for (int tick = 0; tick <= moment; tick++) {
                tick();
            }
            List<byte[]> accepted = new ArrayList<>(injected);
            accepted.removeIf(packet -> feed(suspect, packet) != Receipt.ACCEPTED);
            for (int tick = 0; tick < FOLLOWING_TICKS; tick++) {
                tick();
            }
            Game.require(suspect.offHeapBytes() <= MOST_MAPPED, "the connection's memory grew");
            return new Outcome(accepted, sent.value());
        }

        @Override
        public void close() {
            match.close();
        }
    }

    private static final class Taped extends Run {
        private final Connection bystander = match.world.connect(Game.SCHEMA);
        private final Iterator<Arrivals> tape;

        Taped(List<Arrivals> tape) {
            this.tape = tape.iterator();
        }

        @Override
        void tick() {
            Arrivals arrivals = tape.next();
            match.churn.tick();
            bystander.send(sent);
            arrivals.fromBystander.forEach(packet -> feed(bystander, packet));
            suspect.send(sent);
            arrivals.fromSuspect.forEach(packet -> feed(suspect, packet));
        }
    }

    /** The suspect's replica is not checked, since its lies may well corrupt it. */
    private static final class Live extends Run {
        final List<Arrivals> arrivals = new ArrayList<>();

        /** What the suspect's replica sent in the last tick. */
        final List<byte[]> answers = new ArrayList<>();

        private final Client bystander = match.join(Faults.NONE);
        private final Replica replica = new Replica(Game.SCHEMA);
        private final Link link = new Link(suspect, replica, Client.ROUGH, 1);

        @Override
        void tick() {
            match.churn.tick();
            bystander.chatter();
            send(bystander.link);
            bystander.answer();
            List<byte[]> fromBystander = receive(bystander.link);

            send(link);
            link.toClient().deliver(replica::receive);
            replica.sendEvent(
                    Replica.NO_ACTOR, replica.startEvent(match.world.tick() % 2 == 0 ? Game.ORDER : Game.AIM));
            answers.clear();
            replica.send(Injection.into(answers));
            answers.forEach(packet -> link.toServer().onPacket(new UnsafeBuffer(packet), 0, packet.length));
            arrivals.add(new Arrivals(fromBystander, receive(link)));
        }

        private void send(Link over) {
            over.connection().send((buffer, offset, length) -> {
                sent.onPacket(buffer, offset, length);
                over.toClient().onPacket(buffer, offset, length);
            });
        }

        private static List<byte[]> receive(Link over) {
            List<byte[]> packets = new ArrayList<>();
            over.toServer().deliver(Injection.into(packets));
            packets.forEach(packet -> feed(over.connection(), packet));
            return packets;
        }

        @Override
        public void close() {
            replica.close();
            super.close();
        }
    }
}
