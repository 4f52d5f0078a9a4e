package io.shadowring.quic;

import io.shadowring.Counter;
import io.shadowring.PacketSink;
import io.shadowring.server.Connection;
import io.shadowring.server.World;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.atomic.AtomicBoolean;
import org.agrona.DirectBuffer;
import org.agrona.collections.Long2ObjectHashMap;

/**
 * Serves a world over QUIC. The world's game thread owns it, and each tick calls {@link #poll()}, runs the game, commits,
 * and calls {@link #flush()}. Neither call waits for the network or allocates.
 *
 * @param <P> what the game knows a player by
 */
public final class QuicServer<P> implements AutoCloseable {
    /** The weight of the past in the measured length of a tick. */
    private static final int TICK_SMOOTHING = 8;

    private final World world;
    private final SessionListener<P> listener;
    private final Gateway<P> gateway;
    private final InetSocketAddress address;
    private final List<Session<P>> sessions;
    private final Long2ObjectHashMap<Session<P>> byId;
    private final AtomicBoolean closed = new AtomicBoolean();
    private final PacketSink sink;
    private long sendingTo;
    private int firstToSend;
    private long flushedTick = -1;
    private long flushedAt;
    private long tickNanos = Duration.ofSeconds(1).toNanos() / 30;

    private QuicServer(ServerSettings<P> settings, SessionListener<P> listener) throws IOException {
        world = settings.world();
        this.listener = listener;
        // A session outlasts its place in the world by up to a tick.
        int capacity = 2 * world.config().maxConnections();
        sessions = new ArrayList<>(capacity);
        byId = new Long2ObjectHashMap<>(2 * capacity, 0.6f);
        gateway = new Gateway<>(settings, this::receive);
        sink = (buffer, offset, length) -> gateway.outbound.offer(sendingTo, buffer, offset, length);
        address = gateway.listen();
    }

    /** Starts from the three things that no server goes without. */
    public static <P> Builder<P> builder(World world, ServerCertificate certificate, Authenticator<P> authenticator) {
        return new Builder<>(world, certificate, authenticator);
    }

    /** Where it listens. Any thread may ask. */
    public InetSocketAddress address() {
        return address;
    }

    /**
     * Tells the listener who joined and left, and gives the world the acks and events that have arrived. If the listener
     * throws, this throws too, and the rest wait for the next call.
     */
    public void poll() {
        requireOpen();
        for (Session<P> session = gateway.joined.poll(); session != null; session = gateway.joined.poll()) {
            session.joinedAfter = world.tick();
            sessions.add(session);
            byId.put(session.connection().id(), session);
            listener.onJoin(session);
        }
        for (int i = sessions.size() - 1; i >= 0; i--) {
            Session<P> session = sessions.get(i);
            Disconnect why = session.ending();
            if (why != null && (session.drained || session.connection().isClosed())) {
                sessions.remove(i);
                byId.remove(session.connection().id());
                session.connection().close();
                gateway.dismissEnded();
                listener.onLeave(session, why);
            }
            session.drained = why != null;
        }
        gateway.inbound.drain();
    }

    /** Hands the network thread what each client is due. Call it after each commit. */
    public void flush() {
        requireOpen();
        long tick = world.tick();
        measureTick(tick);
        int count = sessions.size();
        int served = 0;
        // If the network thread is behind, the rest skip this tick, which loses nothing, and go first in the next.
        for (; served < count && !gateway.outbound.isHalfFull(); served++) {
            Session<P> session = sessions.get((firstToSend + served) % count);
            if (tick > session.joinedAfter) {
                send(session);
            }
        }
        firstToSend = count == 0 ? 0 : (firstToSend + served) % count;
        gateway.flush(tickNanos);
    }

    /** The clients that have joined and not left, as of the last poll. */
    public int sessionCount() {
        return sessions.size();
    }

    /** A session by index, in the order of joining. A poll may change the indices. */
    public Session<P> sessionAt(int index) {
        return sessions.get(index);
    }

    /** The packets dropped between the game and network threads, and so repaired as lost. Any thread may ask. */
    public long droppedPackets() {
        return gateway.inbound.dropped() + gateway.outbound.dropped();
    }

    /**
     * Disconnects every client with {@link Reason#SERVER_CLOSED}, waits up to two seconds for them to hear of it, and
     * stops its threads. The listener is not called, and the world stays open. Any thread may call it, any number of
     * times.
     */
    @Override
    public void close() {
        if (closed.compareAndSet(false, true)) {
            gateway.close();
        }
    }

    private void send(Session<P> session) {
        Connection connection = session.connection();
        int packetSize = world.config().packetSize();
        // A path that carries less than a packet a tick saves up, and skips ticks meanwhile.
        session.credit = Math.min(session.credit, packetSize) + session.allowedBytesPerTick();
        if (session.credit < packetSize) {
            return;
        }
        sendingTo = connection.id();
        long sentBefore = connection.counter(Counter.BYTES_SENT);
        // The game's own budget is lowered only for the send, so it stands again when the path clears.
        int budget = connection.bytesPerTick();
        connection.setBytesPerTick(Math.min(budget, Math.max(packetSize, session.allowedBytesPerTick())));
        try {
            connection.send(sink);
        } finally {
            connection.setBytesPerTick(budget);
            session.credit -= connection.counter(Counter.BYTES_SENT) - sentBefore;
        }
    }

    private void receive(long id, DirectBuffer buffer, int offset, int length) {
        Session<P> session = byId.get(id);
        if (session != null) {
            session.unread.decrementAndGet();
            session.connection().receive(buffer, offset, length);
        }
    }

    private void measureTick(long tick) {
        if (tick > flushedTick) {
            long now = System.nanoTime();
            if (flushedTick >= 0) {
                tickNanos += (now - flushedAt - tickNanos) / TICK_SMOOTHING;
            }
            flushedTick = tick;
            flushedAt = now;
        }
    }

    private void requireOpen() {
        if (closed.get()) {
            throw new IllegalStateException("the server is closed");
        }
    }

    /**
     * Collects a server's settings. A value out of range throws {@link IllegalArgumentException} at once. The most
     * clients is the world's {@code maxConnections}.
     *
     * @param <P> what the game knows a player by
     */
    public static final class Builder<P> {
        private final World world;
        private final ServerCertificate certificate;
        private final Authenticator<P> authenticator;
        private SessionListener<P> listener = session -> {};
        private InetSocketAddress address = new InetSocketAddress(InetAddress.getLoopbackAddress(), 0);
        private int maxConnectionsPerAddress = 64;
        private int maxHandshakes = 256;
        private Duration handshakeTimeout = Protocol.DEFAULT_HANDSHAKE_TIMEOUT;
        private Duration idleTimeout = Protocol.DEFAULT_IDLE_TIMEOUT;

        private Builder(World world, ServerCertificate certificate, Authenticator<P> authenticator) {
            Protocol.requireFit("WorldConfig.packetSize", world.config().packetSize());
            this.world = world;
            this.certificate = Objects.requireNonNull(certificate, "a server needs a certificate");
            this.authenticator = Objects.requireNonNull(authenticator, "a server needs an authenticator");
        }

        public Builder<P> listener(SessionListener<P> value) {
            listener = Objects.requireNonNull(value);
            return this;
        }

        /** Where to listen. By default a free port on loopback, which other machines cannot reach. */
        public Builder<P> address(InetSocketAddress value) {
            address = Objects.requireNonNull(value);
            return this;
        }

        /** Changes only the port of the address. */
        public Builder<P> port(int value) {
            return address(new InetSocketAddress(address.getAddress(), value));
        }

        /** The most clients, and as many handshakes, from one IPv4 address or IPv6 /64. By default 64. */
        public Builder<P> maxConnectionsPerAddress(int value) {
            maxConnectionsPerAddress = positive("maxConnectionsPerAddress", value);
            return this;
        }

        /** The most connections that are not yet accepted. Others wait their turn. By default 256. */
        public Builder<P> maxHandshakes(int value) {
            maxHandshakes = positive("maxHandshakes", value);
            return this;
        }

        /** The time a client has to be accepted, the authenticator's included. By default 10 seconds. */
        public Builder<P> handshakeTimeout(Duration value) {
            handshakeTimeout = Protocol.checkedTimeout("handshakeTimeout", value);
            return this;
        }

        /** The silence that ends a connection; the shorter of the two sides' applies. By default 10 seconds. */
        public Builder<P> idleTimeout(Duration value) {
            idleTimeout = Protocol.checkedTimeout("idleTimeout", value);
            return this;
        }

        /** Opens the socket and starts the network thread. */
        public QuicServer<P> start() throws IOException {
            return new QuicServer<>(
                    new ServerSettings<>(
                            world,
                            certificate,
                            authenticator,
                            address,
                            maxConnectionsPerAddress,
                            maxHandshakes,
                            handshakeTimeout,
                            idleTimeout),
                    listener);
        }

        private static int positive(String name, int value) {
            if (value < 1) {
                throw new IllegalArgumentException(name + " must be at least 1: value=" + value);
            }
            return value;
        }
    }
}
