package io.shadowring.robustness.rig;

import static io.shadowring.layout.ActorReader.NO_ACTOR;

import io.shadowring.Receipt;
import io.shadowring.layout.Cmd;
import io.shadowring.layout.Payload;
import io.shadowring.replica.Changes;
import io.shadowring.replica.DespawnCause;
import io.shadowring.replica.Replica;
import io.shadowring.replica.ReplicaConfig;
import io.shadowring.replica.ReplicaListener;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import org.agrona.concurrent.UnsafeBuffer;

/**
 * Slips an {@link Injection} into the packets that a replica got in a match. Whatever it accepts must leave its values in
 * range, its callbacks balanced and its memory capped. Whatever it drops must leave no trace: its callbacks, contents and
 * acks, then and through the honest packets that follow, must be those of a replica that never got them.
 */
public final class ServerPackets implements Target {
    /** The replica's {@code maxOffHeapBytes}. */
    public static final long CAP = 1 << 20;

    /** Scratch space doubles and slabs are rounded up, so the cap is not exact. */
    public static final long MOST_MAPPED = 2 * CAP + (1 << 20);

    private static final int HONEST_PACKETS = 64;
    private static final int FOLLOWING_PACKETS = 12;

    private final List<byte[]> honest = new ArrayList<>();
    private final Map<Integer, Long> undisturbed = new HashMap<>();

    public ServerPackets() {
        try (Match match = new Match(6, 11)) {
            Client client = match.join(Client.ROUGH);
            while (honest.size() < HONEST_PACKETS) {
                match.churn.tick();
                client.connection.send(client.link.toClient());
                client.link.toClient().deliver((buffer, offset, length) -> {
                    Injection.into(honest).onPacket(buffer, offset, length);
                    client.replica.receive(buffer, offset, length);
                });
                client.replica.send(client.link.toServer());
                client.link.toServer().deliver(client.connection::receive);
            }
        }
    }

    @Override
    public List<byte[]> seeds() {
        return IntStream.range(0, HONEST_PACKETS)
                .mapToObj(i -> new Injection(i, List.of(honest.get(i))).toBytes())
                .toList();
    }

    @Override
    public boolean check(byte[] input) {
        Injection injection = Injection.parse(input);
        int moment = injection.moment() % HONEST_PACKETS;
        List<byte[]> kept = new ArrayList<>();
        long observed = run(moment, injection.packets(), kept);
        if (kept.size() == injection.packets().size()) {
            return true;
        }
        long expected = kept.isEmpty()
                ? undisturbed.computeIfAbsent(moment, unused -> run(moment, List.of(), kept))
                : run(moment, kept, new ArrayList<>());
        Game.require(observed == expected, "a dropped packet had an effect");
        return false;
    }

    private long run(int moment, List<byte[]> injected, List<byte[]> kept) {
        Observer observer = new Observer();
        try (Replica replica = observer.replica) {
            honest.subList(0, moment).forEach(observer::feed);
            observer.reading = true;
            for (byte[] packet : injected) {
                Receipt receipt = observer.feed(packet);
                // A duplicate is dropped too, but is acknowledged again.
                if (receipt == Receipt.ACCEPTED || receipt == Receipt.DUPLICATE) {
                    kept.add(packet);
                }
                Game.require(replica.offHeapBytes() <= MOST_MAPPED, "the replica's memory is far past its cap");
            }
            observer.readAll();
            observer.reading = false;
            for (byte[] packet : honest.subList(moment, Math.min(honest.size(), moment + FOLLOWING_PACKETS))) {
                observer.digest.add(observer.feed(packet).name().hashCode());
            }
            observer.readAll();
        }
        return observer.digest.value();
    }

    private static final class Observer implements ReplicaListener {
        final Digest digest = new Digest();
        final Replica replica =
                new Replica(Game.SCHEMA, this, ReplicaConfig.defaults().withMaxOffHeapBytes(CAP));

        /** Whether callbacks read all that they are lent, which is too slow to do for the honest packets. */
        boolean reading;

        private final Set<Long> present = new HashSet<>();

        Receipt feed(byte[] packet) {
            return replica.receive(new UnsafeBuffer(packet), 0, packet.length);
        }

        void readAll() {
            Game.require(present.size() == replica.actorCount(), "spawns and despawns are not balanced");
            present.forEach(this::read);
            digest.add(replica.tick());
            replica.send(digest);
        }

        @Override
        public void onSpawn(long actor, Changes changes) {
            Game.require(present.add(actor), "an actor spawned twice");
            onChange(actor, changes);
        }

        @Override
        public void onChange(long actor, Changes changes) {
            Game.require(present.contains(actor), "an absent actor changed");
            digest.add(actor);
            if (reading) {
                read(actor);
            }
        }

        @Override
        public void onDespawn(long actor, DespawnCause cause, Changes changes) {
            Game.require(present.remove(actor), "an absent actor despawned");
            digest.add(~actor);
        }

        @Override
        public void onItemRemoved(long actor, Cmd collection, long item, Changes changes) {
            Game.require(!replica.contains(collection, actor, item), "a removed item is still there");
            digest.add(item);
        }

        @Override
        public void onEvent(long actor, Payload event, long tick) {
            Game.require(actor == NO_ACTOR || present.contains(actor), "an absent actor had an event");
            digest.add(Contents.of(event, event.type().payload(), NO_ACTOR).hashCode());
        }

        @Override
        public void onCaughtUp(long tick) {
            digest.add(tick);
        }

        private void read(long actor) {
            digest.add(replica.tickOf(actor));
            digest.add(Contents.of(replica, replica.layoutOf(actor), actor).hashCode());
        }
    }
}
