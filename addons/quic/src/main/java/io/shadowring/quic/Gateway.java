package io.shadowring.quic;

import io.netty.buffer.ByteBuf;
import io.netty.channel.Channel;
import io.netty.channel.ChannelFuture;
import io.netty.channel.ChannelHandler;
import io.netty.channel.ChannelInitializer;
import io.netty.channel.EventLoop;
import io.netty.channel.group.ChannelGroup;
import io.netty.channel.group.DefaultChannelGroup;
import io.netty.handler.codec.quic.QuicChannel;
import io.netty.handler.codec.quic.QuicServerCodecBuilder;
import io.netty.handler.codec.quic.QuicStreamChannel;
import io.netty.util.concurrent.DefaultThreadFactory;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import org.agrona.DirectBuffer;
import org.agrona.collections.Long2ObjectHashMap;

/** The network thread's half of a server: the socket, the limits, and its ends of the rings. */
final class Gateway<P> {
    private static final int OUTBOUND_BYTES = 16 << 20;
    private static final int INBOUND_BYTES = 4 << 20;
    /** The packets of one client that may wait for the game thread, so that a few cannot fill the ring for all. */
    private static final int UNREAD_PACKETS = 64;
    /** The same, once the ring is half full. */
    private static final int UNREAD_PACKETS_IF_CROWDED = 4;

    private static final int WORKERS = 16;

    /** Accepted clients, on their way to the game thread. */
    final Queue<Session<P>> joined = new ConcurrentLinkedQueue<>();

    final PacketRing inbound;
    final PacketRing outbound = new PacketRing(OUTBOUND_BYTES, this::send);
    final Quota handshakes;
    final Quota players;
    final ThreadPoolExecutor workers;

    private final ServerSettings<P> settings;
    private final EventLoop loop = Network.start("shadowring-quic-server");
    private final Doorbell doorbell = new Doorbell(loop, this::drain);
    private final AtomicBoolean anyEnded = new AtomicBoolean();
    private final ChannelGroup channels = new DefaultChannelGroup(loop);
    private final Map<Channel, ServerEndpoint<P>> endpoints = new HashMap<>();
    private final Long2ObjectHashMap<ServerEndpoint<P>> admitted = new Long2ObjectHashMap<>();
    private final List<ServerEndpoint<P>> unflushed = new ArrayList<>();
    /** Sessions that have ended, whose connections the game thread may not have closed yet. */
    private final List<Session<P>> left = new ArrayList<>();

    private volatile long tickNanos;
    private boolean closing;

    Gateway(ServerSettings<P> settings, PacketRing.Reader game) {
        this.settings = settings;
        inbound = new PacketRing(INBOUND_BYTES, game);
        handshakes = new Quota(settings.maxHandshakes(), settings.maxConnectionsPerAddress());
        players = new Quota(Integer.MAX_VALUE, settings.maxConnectionsPerAddress());
        workers = new ThreadPoolExecutor(
                WORKERS,
                WORKERS,
                10,
                TimeUnit.SECONDS,
                new LinkedBlockingQueue<>(settings.maxHandshakes()),
                new DefaultThreadFactory("shadowring-quic-authenticator", true));
        workers.allowCoreThreadTimeOut(true);
    }

    /** Opens the socket, and returns its address. */
    InetSocketAddress listen() throws IOException {
        ChannelFuture bound = Network.bind(loop, codec(), settings.address()).awaitUninterruptibly();
        if (!bound.isSuccess()) {
            stop();
            throw new IOException(
                    "cannot listen: address=" + settings.address() + " cause="
                            + bound.cause().getMessage(),
                    bound.cause());
        }
        return (InetSocketAddress) bound.channel().localAddress();
    }

    /** Game thread: has the outbound ring sent. */
    void flush(long nanosPerTick) {
        tickNanos = nanosPerTick;
        if (!outbound.isEmpty()) {
            doorbell.ring();
        }
    }

    /** Game thread: has the clients told whose sessions it has ended. */
    void dismissEnded() {
        anyEnded.set(true);
        doorbell.ring();
    }

    /** Any other thread: tells every client, waits a little for them to hear, and stops. */
    void close() {
        loop.submit(() -> {
                    closing = true;
                    anyEnded.set(true);
                    drain();
                    List.copyOf(endpoints.values()).forEach(endpoint -> endpoint.dismiss(Disconnect.SERVER_CLOSED));
                    left.forEach(session -> session.connection().close());
                })
                .awaitUninterruptibly();
        channels.newCloseFuture().awaitUninterruptibly(2 * ServerEndpoint.LINGER.toMillis());
        stop();
    }

    void join(Session<P> session, ServerEndpoint<P> endpoint) {
        handshakes.remove(session.address().getAddress());
        players.add(session.address().getAddress());
        admitted.put(session.connection().id(), endpoint);
        joined.add(session);
    }

    void leave(Session<P> session) {
        players.remove(session.address().getAddress());
        admitted.remove(session.connection().id());
        left.removeIf(earlier -> earlier.connection().isClosed());
        left.add(session);
    }

    void handOver(Session<P> session, ByteBuf datagram) {
        if (session.unread.get() >= (inbound.isHalfFull() ? UNREAD_PACKETS_IF_CROWDED : UNREAD_PACKETS)) {
            inbound.countDrop();
        } else if (inbound.offer(session.connection().id(), datagram)) {
            session.unread.incrementAndGet();
        }
    }

    private void stop() {
        workers.shutdownNow();
        Network.stop(loop).awaitUninterruptibly();
    }

    private void drain() {
        outbound.drain();
        unflushed.forEach(endpoint -> endpoint.flush(tickNanos));
        unflushed.clear();
        if (anyEnded.getAndSet(false)) {
            List.copyOf(endpoints.values()).forEach(ServerEndpoint::dismissIfEnded);
        }
    }

    private void send(long id, DirectBuffer buffer, int offset, int length) {
        ServerEndpoint<P> endpoint = admitted.get(id);
        if (endpoint != null && endpoint.send(buffer, offset, length)) {
            unflushed.add(endpoint);
        }
    }

    private ChannelHandler codec() {
        return Protocol.configure(new QuicServerCodecBuilder(), settings.packetSize(), settings.idleTimeout())
                .sslContext(settings.certificate().context())
                .initialMaxStreamsBidirectional(1)
                .tokenHandler(new RetryTokens(
                        settings.handshakeTimeout(), System::nanoTime, from -> !closing && handshakes.hasRoom(from)))
                .handler(new ChannelInitializer<QuicChannel>() {
                    @Override
                    protected void initChannel(QuicChannel channel) {
                        accept(channel);
                    }
                })
                .streamHandler(new ChannelInitializer<QuicStreamChannel>() {
                    @Override
                    protected void initChannel(QuicStreamChannel stream) {
                        ServerEndpoint<P> endpoint = Objects.requireNonNull(endpoints.get(stream.parent()));
                        if (endpoint.hasStream()) {
                            endpoint.close(new Disconnect(Reason.NETWORK_ERROR, "a client may open one stream"));
                        } else {
                            endpoint.attach(stream);
                        }
                    }
                })
                .build();
    }

    private void accept(QuicChannel channel) {
        InetSocketAddress from = (InetSocketAddress) Objects.requireNonNull(channel.remoteSocketAddress());
        ServerEndpoint<P> endpoint = new ServerEndpoint<>(this, settings, from);
        endpoints.put(channel, endpoint);
        channels.add(channel);
        channel.closeFuture().addListener(closed -> endpoints.remove(channel));
        channel.pipeline().addLast(endpoint);
    }
}
