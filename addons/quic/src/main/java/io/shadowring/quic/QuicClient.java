package io.shadowring.quic;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.netty.channel.EventLoop;
import io.shadowring.PacketSink;
import io.shadowring.layout.Schema;
import io.shadowring.replica.Replica;
import io.shadowring.replica.ReplicaConfig;
import io.shadowring.replica.ReplicaListener;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.net.InetSocketAddress;
import java.net.UnknownHostException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Objects;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Keeps a replica of a server's world over QUIC. One thread owns it and its replica, and about once per server tick
 * calls {@link #poll()}, reads the replica and sends events, and calls {@link #flush()}. Neither call waits for the
 * network or allocates. To pass it to another thread, call the replica's {@link Replica#adoptThread()} there.
 */
public final class QuicClient implements AutoCloseable {
    private final ClientSettings settings;
    private final EventLoop loop;
    private final PacketSink sink =
            (buffer, offset, length) -> endpoint().outbound.offer(0, buffer, offset, length);
    private byte[] token;
    private Replica replica;
    private ClientEndpoint endpoint;
    private boolean closed;

    private QuicClient(ClientSettings settings, byte[] token) {
        this.settings = settings;
        this.token = token;
        replica = newReplica(settings);
        loop = Network.retainShared();
        try {
            endpoint = newEndpoint(replica);
        } catch (RuntimeException | LinkageError e) {
            replica.close();
            Network.releaseShared();
            throw e;
        }
    }

    /** Starts from the game's schema and the token, of up to 8,192 bytes, that the server's authenticator will get. */
    public static Builder builder(Schema schema, String token) {
        return new Builder(schema, token);
    }

    /** The replica of the present connection. After a disconnect it keeps its last state. */
    public Replica replica() {
        return replica;
    }

    /**
     * Applies the packets that have arrived, which fires the replica's callbacks.
     *
     * @return false once the connection has ended; {@link #disconnect()} then says why
     */
    public boolean poll() {
        requireOpen();
        boolean open = endpoint.disconnect() == null;
        endpoint.inbound.drain();
        return open && !closed;
    }

    /** Hands the network thread the acks and events that are due. Until the client is accepted, events wait. */
    public void flush() {
        requireOpen();
        if (isConnected() && replica.send(sink) > 0) {
            endpoint.flush();
        }
    }

    /** Whether the server has accepted it, and the connection has not ended. */
    public boolean isConnected() {
        return endpoint.isWelcomed() && endpoint.disconnect() == null;
    }

    /** Why the connection ended or was refused, or null while it is connecting or connected. */
    public @Nullable Disconnect disconnect() {
        return endpoint.disconnect();
    }

    /**
     * Waits until the server accepts it, for no longer than the handshake timeout.
     *
     * @throws ConnectFailedException if it is refused, or there is no answer
     */
    public void awaitConnected() throws IOException {
        try {
            endpoint.decided.await();
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new InterruptedIOException("interrupted while connecting: server=" + settings.server());
        }
        if (!endpoint.isWelcomed()) {
            throw new ConnectFailedException(Objects.requireNonNull(endpoint.disconnect()));
        }
    }

    /**
     * Leaves, if it is still connected, and starts to join again with a new, empty replica and a new listener. The old
     * replica is closed with no despawn callbacks, and its unsent events are lost. It does not wait for the server.
     */
    public void reconnect() {
        requireOpen();
        Replica next = newReplica(settings);
        endpoint.leave(true);
        replica.close();
        replica = next;
        endpoint = newEndpoint(next);
    }

    /** As {@link #reconnect()}, with another token from now on. */
    public void reconnect(String newToken) {
        token = encoded(newToken);
        reconnect();
    }

    /** For tests: drops the connection as a crash would, so that the server finds out only by its idle timeout. */
    public void abandon() {
        requireOpen();
        endpoint.leave(false);
        endpoint.awaitClosed();
    }

    /** The packets of this connection that were dropped between the game and network threads, and repaired as lost. */
    public long droppedPackets() {
        return endpoint.inbound.dropped() + endpoint.outbound.dropped();
    }

    /** Tells the server that it is leaving, and closes the socket and the replica. Closing again does nothing. */
    @Override
    public void close() {
        if (!closed) {
            closed = true;
            endpoint.leave(true);
            endpoint.awaitClosed();
            Network.releaseShared();
            replica.close();
        }
    }

    private ClientEndpoint endpoint() {
        return endpoint;
    }

    private ClientEndpoint newEndpoint(Replica target) {
        return new ClientEndpoint(settings, loop, token, (id, buffer, offset, length) -> {
            // A callback of the packet before may have closed or reconnected.
            if (!closed && target.equals(replica)) {
                target.receive(buffer, offset, length);
            }
        });
    }

    private static Replica newReplica(ClientSettings settings) {
        Replica made = new Replica(settings.schema(), ReplicaListener.NONE, settings.replica());
        try {
            made.setListener(settings.listener().apply(made));
        } catch (RuntimeException e) {
            made.close();
            throw e;
        }
        return made;
    }

    private static byte[] encoded(String token) {
        byte[] bytes = token.getBytes(UTF_8);
        if (bytes.length > Protocol.MAX_TOKEN_BYTES) {
            throw new IllegalArgumentException(
                    "the token is too long: bytes=" + bytes.length + " limit=" + Protocol.MAX_TOKEN_BYTES);
        }
        return bytes;
    }

    private void requireOpen() {
        if (closed) {
            throw new IllegalStateException("the client is closed");
        }
    }

    /**
     * Collects a client's settings. Unless told otherwise it trusts a server whose certificate is from an authority in
     * the JVM's trust store, and is for the host name that it connects to. Nothing switches checking off.
     */
    public static final class Builder {
        private final Schema schema;
        private final byte[] token;
        private @Nullable Trust trust;
        private ReplicaConfig replica = ReplicaConfig.defaults();
        private Function<Replica, ReplicaListener> listener = made -> ReplicaListener.NONE;
        private Duration handshakeTimeout = Protocol.DEFAULT_HANDSHAKE_TIMEOUT;
        private Duration idleTimeout = Protocol.DEFAULT_IDLE_TIMEOUT;

        private Builder(Schema schema, String token) {
            this.schema = Objects.requireNonNull(schema);
            this.token = encoded(token);
        }

        /** Trusts only the certificate with this {@link ServerCertificate#pin()}, at any host. */
        public Builder pin(String pin) {
            trust = Trust.pinned(pin);
            return this;
        }

        /** Trusts only the authorities in a PEM file. The host name is still checked. */
        public Builder authorities(Path pem) throws IOException {
            trust = Trust.authorities(pem);
            return this;
        }

        /** Makes the listener of each new replica: the first, and one for each reconnect. */
        public Builder listener(Function<Replica, ReplicaListener> factory) {
            listener = Objects.requireNonNull(factory);
            return this;
        }

        public Builder replicaConfig(ReplicaConfig value) {
            Protocol.requireFit("ReplicaConfig.packetSize", value.packetSize());
            replica = value;
            return this;
        }

        /** How long to wait to be accepted. By default 10 seconds. */
        public Builder handshakeTimeout(Duration value) {
            handshakeTimeout = Protocol.checkedTimeout("handshakeTimeout", value);
            return this;
        }

        /** The silence that ends a connection; the shorter of the two sides' applies. By default 10 seconds. */
        public Builder idleTimeout(Duration value) {
            idleTimeout = Protocol.checkedTimeout("idleTimeout", value);
            return this;
        }

        /**
         * Connects, and waits until the server accepts.
         *
         * @throws ConnectFailedException if it is refused, or there is no answer
         */
        public QuicClient connect(String host, int port) throws IOException {
            return connect(new InetSocketAddress(host, port));
        }

        /** As the other. The certificate must be for the name that the address was made with, if it has one. */
        public QuicClient connect(InetSocketAddress server) throws IOException {
            QuicClient client = start(server);
            try {
                client.awaitConnected();
            } catch (IOException e) {
                client.close();
                throw e;
            }
            return client;
        }

        /** Starts to connect, and returns without waiting. Poll the client as usual; a refusal shows as a disconnect. */
        public QuicClient start(InetSocketAddress server) throws UnknownHostException {
            if (server.isUnresolved()) {
                throw new UnknownHostException(server.getHostString());
            }
            Network.requireNativeLibrary();
            if (trust == null) {
                trust = Trust.system();
            }
            return new QuicClient(
                    new ClientSettings(schema, server, trust, replica, listener, handshakeTimeout, idleTimeout), token);
        }
    }
}
