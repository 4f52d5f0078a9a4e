package io.shadowring.quic;

import io.shadowring.server.Connection;
import java.net.InetSocketAddress;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicReference;
import org.jspecify.annotations.Nullable;

/**
 * One accepted client, from its join to its leave. Any thread may call any method.
 *
 * @param <P> what the game knows a player by
 */
public final class Session<P> {
    /** Its packets that are in the ring to the game thread. */
    final AtomicInteger unread = new AtomicInteger();

    /** Game thread: the last commit before it joined. */
    long joinedAfter;
    /** Game thread: whether an earlier poll saw that it had ended, so the game has had its last events. */
    boolean drained;
    /** Game thread: the bytes that it was allowed and has not been sent. */
    long credit;

    private final P player;
    private final Connection connection;
    private final InetSocketAddress address;
    private final AtomicReference<Disconnect> end = new AtomicReference<>();
    private volatile int allowedBytesPerTick;

    Session(P player, Connection connection, InetSocketAddress address, int allowedBytesPerTick) {
        this.player = player;
        this.connection = connection;
        this.address = address;
        this.allowedBytesPerTick = allowedBytesPerTick;
    }

    /** What the authenticator returned. It also starts as the connection's {@link Connection#attachment()}. */
    public P player() {
        return player;
    }

    /** Its place in the world, for owners, groups, visibility and events. The server does its sending and receiving. */
    public Connection connection() {
        return connection;
    }

    /** The address that it joined from. */
    public InetSocketAddress address() {
        return address;
    }

    /** What its network path can carry now. It is sent the lesser of this and {@link Connection#bytesPerTick()}. */
    public int allowedBytesPerTick() {
        return allowedBytesPerTick;
    }

    /** Disconnects it with {@link Reason#KICKED} and a message for the player, of which it gets 2,000 characters. */
    public void kick(String message) {
        end(new Disconnect(Reason.KICKED, message));
        connection.close();
    }

    @Override
    public String toString() {
        return "session " + connection.id() + " from " + address;
    }

    void allow(int bytesPerTick) {
        allowedBytesPerTick = bytesPerTick;
    }

    /** The first reason given stands. */
    void end(Disconnect why) {
        end.compareAndSet(null, why);
    }

    /** Why it ended, on either side, or null. */
    @Nullable
    Disconnect ending() {
        var closed = connection.closeReason();
        if (closed != null) {
            end(
                    switch (closed) {
                        case REQUESTED -> Disconnect.KICKED;
                        case WORLD_CLOSED -> Disconnect.SERVER_CLOSED;
                        case EVENT_OVERFLOW -> Disconnect.EVENT_OVERFLOW;
                    });
        }
        return end.get();
    }
}
