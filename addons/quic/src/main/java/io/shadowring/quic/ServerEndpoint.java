package io.shadowring.quic;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.netty.buffer.ByteBuf;
import io.netty.buffer.ByteBufUtil;
import io.netty.buffer.Unpooled;
import io.netty.channel.ChannelHandlerContext;
import io.netty.handler.codec.quic.QuicConnectionPathStats;
import io.netty.handler.codec.quic.QuicConnectionStats;
import io.shadowring.layout.Schema;
import io.shadowring.layout.SchemaException;
import io.shadowring.server.Connection;
import java.lang.System.Logger.Level;
import java.net.InetSocketAddress;
import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.concurrent.RejectedExecutionException;
import org.agrona.DirectBuffer;
import org.jspecify.annotations.Nullable;

/**
 * The server's side of one connection, from its first validated packet. The network thread owns it. Until the token is
 * accepted it has no place in the world, its datagrams are dropped, and its schema is not read.
 */
final class ServerEndpoint<P> extends Endpoint {
    /** How long a goodbye is repeated for a client that does not close. */
    static final Duration LINGER = Duration.ofSeconds(2);

    private static final System.Logger LOG = System.getLogger(QuicServer.class.getName());
    private static final int GOODBYE_CHARS = 2000;

    private final Gateway<P> gateway;
    private final ServerSettings<P> settings;
    private final InetSocketAddress address;
    private final Allowance allowance;
    private boolean greeted;
    /** The accepted player, while the server waits for the client's schema. */
    private @Nullable P owingSchema;

    private @Nullable Session<P> session;
    private boolean unflushed;

    ServerEndpoint(Gateway<P> gateway, ServerSettings<P> settings, InetSocketAddress address) {
        super(settings.packetSize(), settings.idleTimeout());
        this.gateway = gateway;
        this.settings = settings;
        this.address = address;
        allowance = new Allowance(settings.packetSize());
    }

    @Override
    public void handlerAdded(ChannelHandlerContext context) {
        super.handlerAdded(context);
        gateway.handshakes.add(address.getAddress());
        channel().closeFuture().addListener(closed -> {
            if (session == null) {
                gateway.handshakes.remove(address.getAddress());
            }
        });
        after(settings.handshakeTimeout(), () -> {
            if (session == null) {
                dismiss(new Disconnect(
                        Reason.HANDSHAKE_TIMEOUT,
                        "the server did not accept the client in time: handshakeTimeout="
                                + settings.handshakeTimeout()));
            }
        });
    }

    @Override
    int maxBodyBytes() {
        return owingSchema == null ? super.maxBodyBytes() : Schema.MAX_BYTES;
    }

    @Override
    boolean onFrame(int type, ByteBuf body) {
        if (type == Protocol.HELLO && !greeted && body.readableBytes() >= Long.BYTES) {
            greeted = true;
            long fingerprint = body.readLong();
            String token = body.toString(UTF_8);
            offload(() -> {
                Optional<P> player = settings.authenticator().authenticate(token, address);
                return player.isPresent()
                        ? () -> accepted(player.get(), fingerprint)
                        : () -> dismiss(new Disconnect(Reason.BAD_TOKEN, "the server did not accept the token"));
            });
            return true;
        }
        P player = owingSchema;
        if (type == Protocol.SCHEMA && player != null) {
            owingSchema = null;
            byte[] bytes = ByteBufUtil.getBytes(body);
            offload(() -> {
                Schema schema = Schema.fromBytes(bytes);
                return () -> admit(player, schema);
            });
            return true;
        }
        return false;
    }

    @Override
    void onDatagram(ByteBuf datagram) {
        if (session != null) {
            gateway.handOver(session, datagram);
        }
    }

    @Override
    void onEnd(Disconnect why) {
        if (session != null) {
            session.end(why);
            gateway.leave(session);
        }
    }

    /** Queues a packet, and returns true if it is the first since the last flush. */
    boolean send(DirectBuffer buffer, int offset, int length) {
        boolean first = !unflushed;
        unflushed = true;
        sendDatagram(buffer, offset, length);
        return first;
    }

    /** Sends what is queued, and learns from that what the path can carry. */
    void flush(long tickNanos) {
        unflushed = false;
        // On the network thread the statistics are there at once, unless the connection has closed.
        QuicConnectionStats before = channel().collectStats().getNow();
        channel().flush();
        QuicConnectionPathStats path = channel().collectPathStats(0).getNow();
        QuicConnectionStats after = channel().collectStats().getNow();
        if (before != null && after != null && path != null && session != null) {
            session.allow(allowance.update(after.sent() > before.sent(), path.cwnd(), path.rtt(), tickNanos));
        }
    }

    /** Says goodbye if the game has ended the session. */
    void dismissIfEnded() {
        Disconnect why = session == null ? null : session.ending();
        if (why != null) {
            dismiss(why);
        }
    }

    /** Ends the connection with a goodbye on the stream, which unlike QUIC's close survives loss. */
    void dismiss(Disconnect why) {
        if (hasEnded()) {
            return;
        }
        if (!hasStream()) {
            close(why);
            return;
        }
        end(why);
        ByteBuf code = Unpooled.buffer(1).writeByte(why.reason().code);
        sendFrame(Protocol.GOODBYE, Unpooled.wrappedBuffer(code, text(why.message(), GOODBYE_CHARS)));
        after(LINGER, () -> close(why));
    }

    private void accepted(P player, long fingerprint) {
        Schema schema = settings.world().schema();
        if (fingerprint == schema.fingerprint()) {
            admit(player, schema);
        } else {
            owingSchema = player;
            sendFrame(Protocol.SCHEMA_WANTED, Unpooled.EMPTY_BUFFER);
        }
    }

    private void admit(P player, Schema schema) {
        Disconnect misfit = checkFit();
        if (misfit != null) {
            dismiss(misfit);
            return;
        }
        if (!gateway.players.hasRoom(address.getAddress())) {
            dismiss(new Disconnect(
                    Reason.SERVER_FULL,
                    "too many clients at this address: maxConnectionsPerAddress="
                            + settings.maxConnectionsPerAddress()));
            return;
        }
        Connection connection;
        try {
            connection = settings.world().connect(schema);
        } catch (SchemaException e) {
            dismiss(mismatch(e));
            return;
        } catch (IllegalStateException e) {
            dismiss(new Disconnect(Reason.SERVER_FULL, String.valueOf(e.getMessage())));
            return;
        }
        connection.attach(player);
        session = new Session<>(player, connection, address, allowance.first());
        gateway.join(session, this);
        sendFrame(Protocol.WELCOME, Unpooled.EMPTY_BUFFER);
    }

    /** Does slow work on a worker, and then what it returns here, unless the connection has ended meanwhile. */
    private void offload(Callable<Runnable> work) {
        try {
            own(gateway.workers.submit(() -> {
                Runnable next = attempt(work);
                channel().eventLoop().execute(() -> {
                    if (!hasEnded()) {
                        next.run();
                    }
                });
            }));
        } catch (RejectedExecutionException e) {
            dismiss(new Disconnect(
                    Reason.SERVER_FULL, "too many clients are joining: maxHandshakes=" + settings.maxHandshakes()));
        }
    }

    private Runnable attempt(Callable<Runnable> work) {
        try {
            return work.call();
        } catch (SchemaException e) {
            return () -> dismiss(mismatch(e));
        } catch (Throwable e) {
            LOG.log(channel().isOpen() ? Level.WARNING : Level.DEBUG, "cannot authenticate " + address, e);
            return () -> dismiss(new Disconnect(Reason.SERVER_ERROR, "the server could not check the token"));
        }
    }

    private static Disconnect mismatch(SchemaException e) {
        return new Disconnect(Reason.SCHEMA_MISMATCH, String.valueOf(e.getMessage()));
    }
}
