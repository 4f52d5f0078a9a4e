package io.shadowring.robustness.rig;

import static io.shadowring.layout.ActorReader.NO_ACTOR;
import static io.shadowring.layout.ActorReader.NO_ITEM;

import io.shadowring.Counter;
import io.shadowring.PacketSink;
import io.shadowring.layout.EventType;
import io.shadowring.layout.Payload;
import io.shadowring.replica.Changes;
import io.shadowring.replica.DespawnCause;
import io.shadowring.replica.Replica;
import io.shadowring.replica.ReplicaListener;
import io.shadowring.server.Connection;
import io.shadowring.testing.Faults;
import io.shadowring.testing.Link;

/**
 * A connection with a replica that checks each actor against the {@link Script} whenever it changes. One thread at a
 * time owns it, and that need not be the game thread.
 */
public final class Client implements AutoCloseable {
    /** A link that loses, repeats and reorders. */
    public static final Faults ROUGH = new Faults(0.1, 0.05, 3, 2);

    public final Connection connection;
    public final Replica replica;
    public final Link link;

    private final Script script = new Script();
    private final PacketSink toReplica;
    private long checks;
    private long lastNotice;
    private int present;
    private long steps;

    public Client(Connection connection, Faults faults, long seed) {
        this.connection = connection;
        replica = new Replica(Game.SCHEMA, new Checks());
        link = new Link(connection, replica, faults, seed);
        toReplica = replica::receive;
    }

    /** The times that it has checked a whole actor. */
    public long checks() {
        return checks;
    }

    /** Takes the packets that are due in the link's pipe, and answers into the other. */
    public void answer() {
        link.toClient().deliver(toReplica);
        Game.require(replica.counter(Counter.DROPPED_MALFORMED) == 0, "the server sent a malformed packet");
        Game.require(present == replica.actorCount(), "spawns and despawns are not balanced");
        replica.send(link.toServer());
    }

    /** Queues an event for the server on one call in four. */
    public void chatter() {
        if (++steps % 4 == 0) {
            EventType type = steps % 8 == 0 ? Game.ORDER : Game.AIM;
            Payload event = replica.startEvent(type);
            event.putBits(Game.serial(type), NO_ACTOR, NO_ITEM, steps);
            replica.sendEvent(NO_ACTOR, event);
        }
    }

    /** One tick of both sides, for a server that sends from one thread. */
    public void step() {
        connection.send(link.toClient());
        answer();
        link.toServer().deliver(connection::receive);
    }

    /** Checks every actor, including those whose last record changed nothing. */
    public void checkAll() {
        for (int i = 0; i < replica.actorCount(); i++) {
            check(replica.actorAt(i));
        }
    }

    @Override
    public void close() {
        connection.close();
        replica.close();
    }

    private void check(long actor) {
        script.check(replica, actor, connection.id());
        checks++;
    }

    private final class Checks implements ReplicaListener {
        @Override
        public void onSpawn(long actor, Changes changes) {
            present++;
            check(actor);
        }

        @Override
        public void onChange(long actor, Changes changes) {
            check(actor);
        }

        @Override
        public void onDespawn(long actor, DespawnCause cause, Changes changes) {
            present--;
        }

        @Override
        public void onEvent(long actor, Payload event, long tick) {
            if (event.type().equals(Game.NOTICE)) {
                Game.require(Churn.serialOf(event) > lastNotice, "a reliable event came twice or out of order");
                Game.require(replica.tickOf(actor) >= tick, "a reliable event came before its actor's state");
                lastNotice = Churn.serialOf(event);
            }
        }
    }
}
