package io.shadowring.quic;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.netty.buffer.ByteBuf;
import io.netty.buffer.Unpooled;
import io.netty.channel.Channel;
import io.netty.channel.ChannelFuture;
import io.netty.channel.ChannelHandler;
import io.netty.channel.ChannelInboundHandlerAdapter;
import io.netty.channel.ChannelOption;
import io.netty.channel.EventLoop;
import io.netty.handler.codec.quic.QuicChannel;
import io.netty.handler.codec.quic.QuicClientCodecBuilder;
import io.netty.handler.codec.quic.QuicSslContext;
import io.netty.handler.codec.quic.QuicStreamChannel;
import io.netty.handler.codec.quic.QuicStreamType;
import io.netty.util.concurrent.Future;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import org.agrona.DirectBuffer;
import org.jspecify.annotations.Nullable;

/**
 * The client's side of one connection, with a socket and rings of its own, so that no packet of it can reach the next.
 * The network thread owns it, but for the methods that say otherwise.
 */
@SuppressWarnings("FutureReturnValueIgnored")
final class ClientEndpoint extends Endpoint {
    private static final int INBOUND_BYTES = 1 << 20;
    private static final int OUTBOUND_BYTES = 1 << 17;

    final PacketRing inbound;
    final PacketRing outbound = new PacketRing(OUTBOUND_BYTES, this::send);
    /** Opens when the client is accepted, or never will be. */
    final CountDownLatch decided = new CountDownLatch(1);

    private final ClientSettings settings;
    private final EventLoop loop;
    private final byte[] token;
    private final Doorbell doorbell;
    private final Future<?> deadline;
    private final ChannelFuture bound;
    private volatile boolean welcomed;
    private volatile @Nullable Disconnect disconnect;
    private boolean schemaSent;

    /** Game thread: starts to connect. */
    ClientEndpoint(ClientSettings settings, EventLoop loop, byte[] token, PacketRing.Reader game) {
        super(settings.replica().packetSize(), settings.idleTimeout());
        this.settings = settings;
        this.loop = loop;
        this.token = token;
        inbound = new PacketRing(INBOUND_BYTES, game);
        doorbell = new Doorbell(loop, this::drain);
        InetAddress server = settings.server().getAddress();
        InetSocketAddress local =
                server.isLoopbackAddress() ? new InetSocketAddress(server, 0) : new InetSocketAddress(0);
        bound = Network.bind(loop, codec(), local);
        deadline = loop.schedule(
                () -> close(timedOut()), settings.handshakeTimeout().toNanos(), TimeUnit.NANOSECONDS);
        then(bound, this::connect);
    }

    /** Any thread may ask. */
    boolean isWelcomed() {
        return welcomed;
    }

    /** Any thread may ask. */
    @Nullable
    Disconnect disconnect() {
        return disconnect;
    }

    /** Game thread: has the outbound ring sent. */
    void flush() {
        doorbell.ring();
    }

    /** Game thread: ends the connection, without waiting. */
    void leave(boolean tellServer) {
        loop.execute(() -> {
            if (tellServer) {
                drain();
                close(Disconnect.CLIENT_LEFT);
            } else {
                bound.channel().close();
                end(Disconnect.CLIENT_LEFT);
            }
        });
    }

    /** Game thread: waits, after leaving, for the socket to close. */
    void awaitClosed() {
        bound.channel().closeFuture().awaitUninterruptibly();
    }

    @Override
    void onDatagram(ByteBuf datagram) {
        inbound.offer(0, datagram);
    }

    @Override
    boolean onFrame(int type, ByteBuf body) {
        if (type == Protocol.WELCOME && !welcomed) {
            welcomed = true;
            deadline.cancel(false);
            decided.countDown();
        } else if (type == Protocol.SCHEMA_WANTED && !welcomed && !schemaSent) {
            schemaSent = true;
            sendFrame(Protocol.SCHEMA, Unpooled.wrappedBuffer(settings.schema().toBytes()));
        } else if (type == Protocol.GOODBYE && body.isReadable()) {
            close(new Disconnect(Reason.of(body.readUnsignedByte()), body.toString(UTF_8)));
        } else {
            return false;
        }
        return true;
    }

    @Override
    void onEnd(Disconnect why) {
        disconnect = why;
        deadline.cancel(false);
        decided.countDown();
        // Two turns later, so that QUIC's close has gone out.
        loop.execute(() -> loop.execute(() -> bound.channel().close()));
    }

    @Override
    Disconnect timedOut() {
        return welcomed
                ? super.timedOut()
                : new Disconnect(Reason.HANDSHAKE_TIMEOUT, "no answer in time: server=" + settings.server());
    }

    private ChannelHandler codec() {
        QuicSslContext tls = settings.trust()
                .context(rejection ->
                        end(new Disconnect(Reason.BAD_CERTIFICATE, String.valueOf(rejection.getMessage()))));
        InetSocketAddress server = settings.server();
        return Protocol.configure(
                        new QuicClientCodecBuilder(), settings.replica().packetSize(), settings.idleTimeout())
                .sslEngineProvider(quic -> tls.newEngine(quic.alloc(), server.getHostString(), server.getPort()))
                .build();
    }

    private void connect() {
        Channel socket = bound.channel();
        then(
                QuicChannel.newBootstrap(socket)
                        .option(ChannelOption.CONNECT_TIMEOUT_MILLIS, 0)
                        .handler(this)
                        .remoteAddress(settings.server())
                        .connect(),
                this::openStream);
    }

    private void openStream() {
        Future<QuicStreamChannel> opened =
                channel().createStream(QuicStreamType.BIDIRECTIONAL, new ChannelInboundHandlerAdapter());
        then(opened, () -> {
            Disconnect misfit = checkFit();
            if (misfit != null) {
                close(misfit);
                return;
            }
            attach(opened.getNow());
            sendFrame(
                    Protocol.HELLO,
                    Unpooled.buffer().writeLong(settings.schema().fingerprint()).writeBytes(token));
        });
    }

    /** Takes the next step of connecting, in a turn of its own, by which time Netty has fired the last one's events. */
    private void then(Future<?> step, Runnable next) {
        step.addListener(done -> loop.execute(() -> {
            if (!done.isSuccess()) {
                close(Disconnect.networkError(done.cause()));
            } else if (!hasEnded()) {
                next.run();
            }
        }));
    }

    private void drain() {
        if (welcomed && !hasEnded()) {
            outbound.drain();
            channel().flush();
        }
    }

    private void send(long unused, DirectBuffer buffer, int offset, int length) {
        sendDatagram(buffer, offset, length);
    }
}
