package io.shadowring.bench.simulate;

import static java.util.Objects.requireNonNull;

import io.shadowring.Counter;
import io.shadowring.EventResult;
import io.shadowring.PacketSink;
import io.shadowring.Receipt;
import io.shadowring.layout.EventType;
import io.shadowring.layout.EventType.Direction;
import io.shadowring.layout.Payload;
import io.shadowring.replica.Replica;
import io.shadowring.replica.ReplicaListener;
import io.shadowring.server.Connection;
import io.shadowring.server.SendResult;
import io.shadowring.server.Sender;
import io.shadowring.server.WorldConfig;
import java.util.HexFormat;
import java.util.List;
import org.agrona.DirectBuffer;
import org.jspecify.annotations.Nullable;

/** A connection, its replica and the network between them, with the checks of what passes there. */
final class Client {
    /** Fewer actors than the engine has lanes, so that no large record waits for another. */
    private static final int MOST_PROMPT_ACTORS = 30;

    private static final class SinkFailure extends RuntimeException {
        private static final long serialVersionUID = 1;

        SinkFailure() {
            super(null, null, false, false);
        }
    }

    final Viewer viewer;
    final Connection connection;

    /** Whether nothing ever holds it back, so that it must be exact at every tick. */
    final boolean prompt;

    private final Game game;
    private final Dice dice;
    private final Replica replica;
    private final Mirror mirror;
    private final Weather down;
    private final Weather up;
    private final int skipChance;
    private final int chatChance;
    private final int neglectEvery;

    /** The ticks left of a spell in which the server does not ask its connection to send. */
    private int neglected;

    private int interval = 1;
    private long lastSent = -1;
    private long bytesSent;
    private int packetsOfSend;
    private boolean sending;
    private boolean settling;
    private boolean converged;
    private boolean closed;

    /** {@code dice} decide all that is its own: its faults, its skipped sends and its events. */
    Client(Game game, Viewer viewer, boolean perfect, Dice dice) {
        this.game = game;
        this.viewer = viewer;
        this.dice = dice;
        Setup setup = game.setup;
        prompt = perfect
                && setup.world().joinBytesPerTick() == WorldConfig.UNLIMITED
                && setup.actors() <= MOST_PROMPT_ACTORS;
        down = new Weather(dice.fork(), setup, perfect);
        up = new Weather(dice.fork(), setup, perfect);
        skipChance = perfect ? 0 : dice.of(0, 0, 0, 10, 50, 95);
        neglectEvery = !perfect && dice.oneIn(setup.actors() >= 60 ? 2 : 6) ? 4 : Dice.NEVER;
        chatChance = dice.of(0, 10, 60);
        connection = game.world.connect(setup.schema());
        replica = new Replica(setup.schema(), ReplicaListener.NONE, setup.replica());
        mirror = new Mirror(replica, game.model, viewer, game.log);
        replica.setListener(mirror);
        if (prompt) {
            connection.setBytesPerTick(WorldConfig.UNLIMITED);
        }
        game.log.step(() -> "connect " + viewer + (prompt ? " prompt" : "") + " down: " + down + " up: " + up);
    }

    void setSendInterval(int ticks) {
        interval = ticks;
        connection.setSendInterval(ticks);
    }

    /** One tick of both ends. A stall runs inside the sink, or after the send if that has too few packets. */
    void serve(@Nullable Sender sender, @Nullable Runnable stall) {
        neglected = neglected == 0 && dice.oneIn(neglectEvery)
                ? dice.between(1, game.setup.ticks())
                : Math.max(0, neglected - 1);
        boolean skipped = !settling && stall == null && (neglected > 0 || dice.percent(skipChance));
        if (!closed && !sending && !skipped) {
            send(sender, stall);
        }
        if (!closed) {
            exchange();
        }
        if (!closed && !sending) {
            checkGauges();
        }
    }

    /** Ends its faults, its skipped sends and its events. */
    void settle() {
        settling = true;
        down.clear();
        up.clear();
    }

    /** Why it has not converged yet, or null. Once it has, it must stay silent. */
    @Nullable
    String unsettled() {
        if (converged) {
            return null;
        }
        if (!connection.isSettled() || !replica.areEventsSettled() || down.pipe.size() + up.pipe.size() > 0) {
            return "its connection has not settled";
        }
        String fault = shortfall();
        converged = fault == null;
        return fault;
    }

    /** What its replica or the server still lacks, or null. */
    @Nullable
    String shortfall() {
        Message owed = viewer.toClient.owed(Message::isReliable);
        owed = owed == null ? viewer.toServer.owed(Message::isReliable) : owed;
        if (owed != null) {
            return owed + " has not arrived";
        }
        return mirror.isCaughtUp() && replica.isCaughtUp() ? mirror.difference(false) : "it has not caught up";
    }

    void close() {
        if (!closed) {
            closed = true;
            game.tally.add(Tally.Count.EVENTS, replica.counter(Counter.EVENTS_DELIVERED));
            connection.close();
            replica.close();
        }
    }

    /** Checks its counters and its memory, once it and the world are closed. */
    void checkClosed() {
        Check.PACKETS.require(
                connection.counter(Counter.DROPPED_MALFORMED) + replica.counter(Counter.DROPPED_MALFORMED) == 0,
                () -> viewer + " counted an honest packet as malformed");
        Check.MEMORY.require(
                connection.offHeapBytes() + replica.offHeapBytes() == 0, () -> viewer + " holds memory after closing");
        game.tally.add(Tally.Count.PACKETS, connection.counter(Counter.PACKETS_SENT));
        game.tally.add(Tally.Count.PACKETS_LOST, connection.counter(Counter.PACKETS_LOST));
        game.tally.add(Tally.Count.DEFERRALS, connection.counter(Counter.ACTORS_DEFERRED));
        game.tally.add(Tally.Count.EVENTS, connection.counter(Counter.EVENTS_DELIVERED));
    }

    private void send(@Nullable Sender sender, @Nullable Runnable stall) {
        long tick = game.model.tick();
        long budget = connection.bytesPerTick();
        boolean due = lastSent < 0 || tick - lastSent >= interval;
        long before = bytesSent;
        long counted = connection.counter(Counter.BYTES_SENT);
        int stallAt = stall == null ? 0 : dice.of(1, 1, 2);
        int failAt = prompt || settling || !dice.oneIn(100) ? 0 : dice.between(1, 2);
        PacketSink sink = (buffer, offset, length) -> {
            if (++packetsOfSend == stallAt) {
                requireNonNull(stall).run();
                game.tally.add(Tally.Count.COMMITS_IN_A_SINK, game.model.tick() - tick);
            }
            sent(tick, buffer, offset, length);
            if (packetsOfSend == failAt) {
                throw new SinkFailure();
            }
        };
        viewer.lastServed = tick;
        packetsOfSend = 0;
        sending = true;
        try {
            SendResult result = sender == null ? connection.send(sink) : sender.send(connection, sink);
            Check.PACKETS.require(
                    result == (packetsOfSend > 0 ? SendResult.SENT : SendResult.NOTHING_DUE)
                            && connection.counter(Counter.BYTES_SENT) - counted == bytesSent - before,
                    () -> viewer + ": the result " + result + " or the byte counter disagrees with the sink");
        } catch (SinkFailure e) {
            game.log.step(() -> "  " + viewer + "'s sink throws");
        }
        if (packetsOfSend > 0) {
            long bytes = bytesSent - before;
            Check.BUDGET.require(due, () -> viewer + " was sent packets again within its interval");
            Check.BUDGET.require(
                    bytes <= budget,
                    () -> viewer + " was sent " + bytes + " bytes in a tick, on a budget of " + budget);
            lastSent = tick;
        }
        if (packetsOfSend < stallAt) {
            requireNonNull(stall).run();
        }
        sending = false;
    }

    private void sent(long tick, DirectBuffer buffer, int offset, int length) {
        bytesSent += length;
        if (viewer.id == Secrets.OUTSIDER) {
            game.transcript.packet(game.model.tick(), buffer, offset, length);
        }
        game.log.step(() -> "  server sends " + viewer + " " + hex(buffer, offset, length) + " for tick " + tick);
        emit(down, buffer, offset, length);
    }

    private void emit(Weather direction, DirectBuffer buffer, int offset, int length) {
        Check.BUDGET.require(
                length <= game.setup.world().packetSize(), () -> viewer + " has a packet of " + length + " bytes");
        Check.SILENCE.require(
                !converged, () -> viewer + " has a packet after converging: " + hex(buffer, offset, length));
        direction.pipe.onPacket(buffer, offset, length);
    }

    private void exchange() {
        int received = down.deliver((buffer, offset, length) -> {
            game.log.step(() -> "  " + viewer + " receives " + hex(buffer, offset, length));
            requireHonest(replica.receive(buffer, offset, length));
            mirror.endPacket();
        });
        if (received > 0) {
            mirror.verify();
        }
        if (!settling && dice.percent(chatChance)) {
            chat();
        }
        if (settling || !dice.percent(skipChance / 2)) {
            replica.send((buffer, offset, length) -> emit(up, buffer, offset, length));
        }
        up.deliver((buffer, offset, length) -> {
            game.log.step(() -> "  server receives from " + viewer + " " + hex(buffer, offset, length));
            requireHonest(connection.receive(buffer, offset, length));
        });
    }

    /** Only a connection that is in the middle of a send may lack room. */
    private void requireHonest(Receipt receipt) {
        Check.PACKETS.require(
                receipt != Receipt.MALFORMED && receipt != Receipt.CLOSED && (receipt != Receipt.NO_ROOM || sending),
                () -> viewer + ": an honest packet was dropped as " + receipt);
    }

    private void chat() {
        List<EventType> types = game.eventTypes(Direction.TO_SERVER);
        for (int i = types.isEmpty() ? 0 : dice.of(1, 1, 3); i > 0; i--) {
            int count = replica.actorCount();
            Actor actor = count == 0 || dice.oneIn(3) ? null : game.model.actor(replica.actorAt(dice.below(count)));
            Payload event = replica.startEvent(dice.pick(types));
            Message message = Message.compose(event, viewer.toServer.posted(), new Values(dice, game.model), actor, 0);
            if (replica.sendEvent(message.handle(), event) == EventResult.QUEUED) {
                game.log.step(() -> "  " + viewer + " sends " + message);
                viewer.toServer.post(message);
            } else {
                Check.EVENTS.require(
                        viewer.toServer.posted() >= game.setup.replica().eventQueueSize(),
                        () -> viewer + " finds its queue full too soon");
            }
        }
    }

    private void checkGauges() {
        if (prompt && viewer.lastServed == game.model.tick() && viewer.firstTick <= viewer.lastServed) {
            String difference = mirror.difference(true);
            Check.PROMPTNESS.require(difference == null, () -> viewer + ": " + difference);
            boolean roomy = connection.counter(Counter.EVENTS_OVERFLOWED) == 0;
            Message owed = viewer.toClient.owed(message -> message.isReliable() || (roomy && hasItsActor(message)));
            Check.PROMPTNESS.require(owed == null, () -> viewer + ": " + owed + " has not arrived");
        }
        if (connection.isSettled()) {
            String difference = mirror.difference(false);
            Check.SETTLED.require(difference == null, () -> viewer + " is settled, but " + difference);
        }
    }

    /** Only a reliable event keeps a despawned actor for its sake. */
    private boolean hasItsActor(Message message) {
        Actor actor = message.actor();
        return actor == null || actor.death > game.model.tick();
    }

    private static String hex(DirectBuffer buffer, int offset, int length) {
        byte[] bytes = new byte[length];
        buffer.getBytes(offset, bytes);
        return HexFormat.of().formatHex(bytes);
    }
}
