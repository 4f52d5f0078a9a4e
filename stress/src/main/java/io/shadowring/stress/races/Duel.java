package io.shadowring.stress.races;

import io.shadowring.Receipt;
import io.shadowring.layout.Audience;
import io.shadowring.layout.FloatProperty;
import io.shadowring.layout.IntProperty;
import io.shadowring.layout.KeyedProperty;
import io.shadowring.layout.RepLayout;
import io.shadowring.layout.Schema;
import io.shadowring.layout.StringProperty;
import io.shadowring.layout.Types;
import io.shadowring.replica.Replica;
import io.shadowring.robustness.rig.Injection;
import io.shadowring.server.Connection;
import io.shadowring.server.SendResult;
import io.shadowring.server.World;
import io.shadowring.server.WorldConfig;
import io.shadowring.testing.DesyncChecker;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.LongStream;
import org.agrona.concurrent.UnsafeBuffer;

/** A world of one card and one connection, small enough to make for every sample. */
final class Duel {
    private static final RepLayout.Builder CARD_BUILDER = RepLayout.builder("card");
    private static final IntProperty RANK = CARD_BUILDER.add("rank", Types.int32());
    private static final StringProperty NAME = CARD_BUILDER.add("name", Types.string(64));
    private static final KeyedProperty<IntProperty> PIPS = CARD_BUILDER.add("pips", Types.keyed(Types.int32(), 64));
    private static final IntProperty SECRET = CARD_BUILDER.add("secret", Types.int32(), Audience.OWNER);
    private static final RepLayout CARD = CARD_BUILDER.build();

    private static final RepLayout.Builder PUCK_BUILDER = RepLayout.builder("puck");
    private static final FloatProperty X = PUCK_BUILDER.add("x", Types.float32());
    private static final FloatProperty Y = PUCK_BUILDER.add("y", Types.float32());
    private static final RepLayout PUCK = PUCK_BUILDER.build();

    static final RepLayout BLANK = RepLayout.builder("blank").build();
    static final Schema SCHEMA = Schema.of(CARD, PUCK, BLANK);

    static final WorldConfig CONFIG =
            WorldConfig.builder().maxActors(4).maxConnections(2).historyDepth(2).build();

    final World world = new World(SCHEMA, CONFIG);
    final Connection connection = world.connect(SCHEMA);
    final long card = world.spawn(CARD);

    private final long[] pucks;
    private final Replica replica = new Replica(SCHEMA);
    private final List<byte[]> packets = new ArrayList<>();

    /** Commits a card of rank 1 that the connection owns and has not been sent. */
    Duel() {
        this(0);
    }

    /** With pucks, which move at each rank, the card has no owner, so that the connection is sent shared packets. */
    Duel(int puckCount) {
        pucks = LongStream.range(0, puckCount).map(unused -> world.spawn(PUCK)).toArray();
        world.setOwner(card, puckCount == 0 ? connection : null);
        commitRank(1);
    }

    /** Lets the client have and acknowledge the card, and then commits rank 2, which it has not been sent. */
    Duel withBaseline() {
        send();
        deliver();
        replica.send(connection::receive);
        commitRank(2);
        return this;
    }

    /** Rewrites the whole card, moving its items to a larger block. */
    void commitRank(int rank) {
        RANK.set(world, card, rank);
        SECRET.set(world, card, rank);
        NAME.set(world, card, name(rank));
        PIPS.clear(world, card);
        for (int i = 0; i < 2 * rank; i++) {
            PIPS.item().set(world, card, PIPS.add(world, card), rank);
        }
        for (long puck : pucks) {
            X.set(world, puck, rank);
            Y.set(world, puck, rank);
        }
        world.commit();
    }

    SendResult send() {
        return connection.send(Injection.into(packets));
    }

    /** The client's answer to what has been sent. */
    UnsafeBuffer ack() {
        deliver();
        List<byte[]> answers = new ArrayList<>();
        replica.send(Injection.into(answers));
        return new UnsafeBuffer(answers.get(0));
    }

    /** Says what the client holds once it has what was sent, checks that it then converges, and closes everything. */
    String verdict() {
        replica.adoptThread();
        String held = deliver() ? describe() : "a packet was dropped";
        if (!connection.isClosed()) {
            world.adoptThread();
            for (int tick = 0; tick < 3; tick++) {
                replica.send(connection::receive);
                world.commit();
                send();
                deliver();
            }
            held += DesyncChecker.compare(world, connection, replica).isEmpty() ? "" : " and never exact";
        }
        world.close();
        replica.close();
        return held + (connection.offHeapBytes() == 0 ? "" : " and memory kept");
    }

    private boolean deliver() {
        boolean accepted = true;
        for (byte[] packet : packets) {
            accepted &= replica.receive(new UnsafeBuffer(packet), 0, packet.length) == Receipt.ACCEPTED;
        }
        packets.clear();
        return accepted;
    }

    private String describe() {
        if (!replica.exists(card)) {
            return replica.actorCount() == 0
                    ? "nothing"
                    : replica.layoutOf(replica.actorAt(0)).name();
        }
        int rank = RANK.get(replica, card);
        boolean whole = NAME.get(replica, card).equals(name(rank)) && PIPS.size(replica, card) == 2 * rank;
        for (long pip = PIPS.first(replica, card); pip != Replica.NO_ITEM; pip = PIPS.next(replica, card, pip)) {
            whole &= PIPS.item().get(replica, card, pip) == rank;
        }
        for (long puck : pucks) {
            whole &=
                    (long) X.get(replica, puck) == replica.tickOf(puck) && X.get(replica, puck) == Y.get(replica, puck);
        }
        return whole
                ? "rank " + rank + " secret " + SECRET.get(replica, card) + " at tick " + replica.tickOf(card)
                : "torn";
    }

    private static String name(int rank) {
        return Integer.toString(rank).repeat(16 * rank);
    }
}
