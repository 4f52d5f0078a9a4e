package io.shadowring.bench.peer;

import io.shadowring.bench.peer.sbe.DeltaDecoder;
import io.shadowring.bench.peer.sbe.DeltaEncoder;
import io.shadowring.bench.peer.sbe.MessageHeaderDecoder;
import io.shadowring.bench.peer.sbe.MessageHeaderEncoder;
import io.shadowring.bench.peer.sbe.SpawnDecoder;
import io.shadowring.bench.peer.sbe.SpawnEncoder;
import io.shadowring.bench.workload.ActorTable;
import io.shadowring.bench.workload.Field;
import io.shadowring.bench.workload.Script;
import java.nio.ByteBuffer;
import org.agrona.concurrent.UnsafeBuffer;

/**
 * Deltas coded by hand with Simple Binary Encoding, one message to each connection each tick. It is told what changed,
 * and it neither cuts packets nor survives loss, so it marks how fast the obvious loop can be.
 */
public final class SbePeer implements Peer {
    /** Ids and group sizes take two bytes. */
    private static final int MOST_ACTORS = 65_534;

    private static final int SPARE_BYTES = 128;

    private final Script script;
    private final ActorTable server;
    private final ActorTable[] clients;
    private final UnsafeBuffer[] buffers;
    private final long[][] views;
    private final int[] chosen;
    private final MessageHeaderEncoder headerEncoder = new MessageHeaderEncoder();
    private final MessageHeaderDecoder headerDecoder = new MessageHeaderDecoder();
    private final DeltaEncoder encoder = new DeltaEncoder();
    private final DeltaDecoder decoder = new DeltaDecoder();
    private long bytesSent;

    public SbePeer(Script script) {
        int actors = script.scenario().actors();
        if (actors > MOST_ACTORS || script.replacements() > 0) {
            throw new IllegalArgumentException("the SBE messages cannot carry scenario=" + script.scenario());
        }
        this.script = script;
        server = new ActorTable(actors);
        clients = new ActorTable[script.scenario().clients()];
        buffers = new UnsafeBuffer[clients.length];
        views = new long[clients.length][(actors + Long.SIZE - 1) / Long.SIZE];
        chosen = new int[actors + 1];
        int bufferBytes = SPARE_BYTES
                + script.moves() * DeltaEncoder.MovesEncoder.sbeBlockLength()
                + script.hurts() * DeltaEncoder.HurtsEncoder.sbeBlockLength();
        for (int client = 0; client < clients.length; client++) {
            clients[client] = new ActorTable(actors);
            buffers[client] = new UnsafeBuffer(ByteBuffer.allocateDirect(bufferBytes));
            join(client);
        }
    }

    @Override
    public void serve() {
        for (int i = 0; i < script.moves(); i++) {
            server.move(script.moved(i), script.x(i), script.y(i), script.z(i), script.yaw(i));
        }
        for (int i = 0; i < script.hurts(); i++) {
            server.putBits(script.hurt(i), Field.HEALTH, script.health(i));
        }
        bytesSent = 0;
        for (int client = 0; client < buffers.length; client++) {
            encoder.wrapAndApplyHeader(buffers[client], 0, headerEncoder);
            if (script.hasViews()) {
                encodeVisible(views[client]);
            } else {
                encodeAll();
            }
            bytesSent += encoder.limit();
        }
    }

    @Override
    public long bytesSent() {
        return bytesSent;
    }

    @Override
    public int decodingClients() {
        return Math.min(DECODING_CLIENTS, clients.length);
    }

    @Override
    public void decode(int client) {
        ActorTable table = clients[client];
        decoder.wrapAndApplyHeader(buffers[client], 0, headerDecoder);
        for (DeltaDecoder.MovesDecoder move : decoder.moves()) {
            table.move(move.actor(), move.x(), move.y(), move.z(), move.yaw());
        }
        for (DeltaDecoder.HurtsDecoder hurt : decoder.hurts()) {
            table.putBits(hurt.actor(), Field.HEALTH, hurt.health());
        }
    }

    @Override
    public long mismatches() {
        ActorTable unseen = new ActorTable(script.scenario().actors());
        long mismatches = 0;
        for (int client = 0; client < decodingClients(); client++) {
            for (int actor = 0; actor < script.scenario().actors(); actor++) {
                ActorTable expected = script.sees(client, actor) ? script.state() : unseen;
                mismatches += clients[client].sameActor(actor, expected) ? 0 : 1;
            }
        }
        return mismatches;
    }

    private void encodeAll() {
        DeltaEncoder.MovesEncoder moves = encoder.movesCount(script.moves());
        for (int i = 0; i < script.moves(); i++) {
            encodeMove(moves, i);
        }
        DeltaEncoder.HurtsEncoder hurts = encoder.hurtsCount(script.hurts());
        for (int i = 0; i < script.hurts(); i++) {
            hurts.next().actor(script.hurt(i)).health(script.health(i));
        }
    }

    /** Filters without a branch, which a random view would mispredict. */
    private void encodeVisible(long[] view) {
        int count = 0;
        for (int i = 0; i < script.moves(); i++) {
            chosen[count] = i;
            count += bit(view, script.moved(i));
        }
        DeltaEncoder.MovesEncoder moves = encoder.movesCount(count);
        for (int i = 0; i < count; i++) {
            encodeMove(moves, chosen[i]);
        }
        count = 0;
        for (int i = 0; i < script.hurts(); i++) {
            chosen[count] = i;
            count += bit(view, script.hurt(i));
        }
        DeltaEncoder.HurtsEncoder hurts = encoder.hurtsCount(count);
        for (int i = 0; i < count; i++) {
            hurts.next().actor(script.hurt(chosen[i])).health(script.health(chosen[i]));
        }
    }

    private void encodeMove(DeltaEncoder.MovesEncoder moves, int i) {
        moves.next()
                .actor(script.moved(i))
                .x(script.x(i))
                .y(script.y(i))
                .z(script.z(i))
                .yaw(script.yaw(i));
    }

    private void join(int client) {
        SpawnEncoder spawn = new SpawnEncoder();
        SpawnDecoder spawned = new SpawnDecoder();
        for (int actor = 0; actor < script.scenario().actors(); actor++) {
            if (script.sees(client, actor)) {
                views[client][actor / Long.SIZE] |= 1L << actor;
                spawn.wrapAndApplyHeader(buffers[client], 0, headerEncoder).actor(actor);
                for (Field field : Field.ALL) {
                    spawn.row(field.index(), script.state().bits(actor, field));
                }
                spawned.wrapAndApplyHeader(buffers[client], 0, headerDecoder);
                for (Field field : Field.ALL) {
                    clients[client].putBits(spawned.actor(), field, spawned.row(field.index()));
                }
            }
        }
    }

    private static int bit(long[] bits, int index) {
        return (int) (bits[index >>> 6] >>> index) & 1;
    }
}
