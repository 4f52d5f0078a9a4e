package io.shadowring.quic;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.netty.buffer.ByteBuf;
import io.netty.buffer.Unpooled;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.ChannelInboundHandlerAdapter;
import io.netty.handler.codec.ByteToMessageDecoder;
import io.netty.handler.codec.quic.QuicChannel;
import io.netty.handler.codec.quic.QuicConnectionCloseEvent;
import io.netty.handler.codec.quic.QuicDatagramExtensionEvent;
import io.netty.handler.codec.quic.QuicStreamChannel;
import java.net.ProtocolException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import org.agrona.DirectBuffer;
import org.jspecify.annotations.Nullable;

/** One side of a QUIC connection: its datagrams, frames, timers and end. The network thread owns it. */
// A write or a close that fails shows as the end of the connection, so their futures are not read.
@SuppressWarnings("FutureReturnValueIgnored")
abstract class Endpoint extends ChannelInboundHandlerAdapter {
    private static final Disconnect SILENT = new Disconnect(Reason.IDLE_TIMEOUT, "the other side has gone silent");
    private static final int PINGS_PER_TIMEOUT = 5;
    /** QUIC's close must fit in one packet. */
    private static final int CLOSE_MESSAGE_CHARS = 200;

    private final int packetSize;
    private final Duration idleTimeout;
    private final byte[] scratch;
    private final List<Future<?>> tasks = new ArrayList<>();
    private @Nullable QuicChannel channel;
    private @Nullable QuicStreamChannel stream;
    private @Nullable Disconnect ending;
    private int datagramLimit;

    Endpoint(int packetSize, Duration idleTimeout) {
        this.packetSize = packetSize;
        this.idleTimeout = idleTimeout;
        scratch = new byte[packetSize];
    }

    abstract void onDatagram(ByteBuf datagram);

    /** Takes a frame, and returns false if the other side should not have sent it now. */
    abstract boolean onFrame(int type, ByteBuf body);

    /** Called once, as soon as it is known that the connection is over. It may still be open. */
    abstract void onEnd(Disconnect why);

    int maxBodyBytes() {
        return Protocol.MAX_BODY_BYTES;
    }

    @Override
    public void handlerAdded(ChannelHandlerContext context) {
        channel = (QuicChannel) context.channel();
        channel.closeFuture().addListener(closed -> {
            end(
                    channel().isTimedOut()
                            ? timedOut()
                            : new Disconnect(Reason.NETWORK_ERROR, "QUIC closed the connection"));
            tasks.forEach(task -> task.cancel(true));
        });
    }

    @Override
    public final void channelRead(ChannelHandlerContext context, Object message) {
        if (!(message instanceof ByteBuf datagram)) {
            context.fireChannelRead(message);
            return;
        }
        try {
            if (ending == null && datagram.readableBytes() <= Protocol.MAX_UDP_PAYLOAD) {
                onDatagram(datagram);
            }
        } finally {
            datagram.release();
        }
    }

    @Override
    public final void userEventTriggered(ChannelHandlerContext context, Object event) {
        if (event instanceof QuicDatagramExtensionEvent datagrams) {
            datagramLimit = datagrams.maxLength();
        } else if (event instanceof QuicConnectionCloseEvent close) {
            close(
                    close.isApplicationClose()
                            ? new Disconnect(Reason.of(close.error()), messageOf(close))
                            : new Disconnect(Reason.NETWORK_ERROR, "the other side closed: error=" + close.error()));
        }
    }

    @Override
    public final void exceptionCaught(ChannelHandlerContext context, Throwable cause) {
        close(Disconnect.networkError(cause));
    }

    Disconnect timedOut() {
        return SILENT;
    }

    final QuicChannel channel() {
        return Objects.requireNonNull(channel);
    }

    final boolean hasEnded() {
        return ending != null;
    }

    final boolean hasStream() {
        return stream != null;
    }

    /** Null if this side's packets fit the datagrams that the handshake agreed on. */
    final @Nullable Disconnect checkFit() {
        return packetSize <= datagramLimit
                ? null
                : new Disconnect(
                        Reason.PACKET_TOO_LARGE,
                        "a packet must fit in one datagram: packetSize=" + packetSize + " limit=" + datagramLimit);
    }

    /** Starts to read frames from the stream, and to keep the connection alive. */
    final void attach(QuicStreamChannel control) {
        stream = control;
        control.pipeline().addLast(new Frames());
        long interval = idleTimeout.toNanos() / PINGS_PER_TIMEOUT;
        own(control.eventLoop().scheduleWithFixedDelay(this::ping, interval, interval, TimeUnit.NANOSECONDS));
    }

    /** Cancels a task when the connection closes. */
    final void own(Future<?> task) {
        tasks.add(task);
    }

    final void after(Duration delay, Runnable task) {
        own(channel().eventLoop().schedule(task, delay.toNanos(), TimeUnit.NANOSECONDS));
    }

    final void sendFrame(int type, ByteBuf body) {
        ByteBuf frame = channel().alloc().directBuffer(Protocol.FRAME_HEADER_BYTES + body.readableBytes());
        frame.writeInt(body.readableBytes()).writeByte(type).writeBytes(body);
        body.release();
        Objects.requireNonNull(stream).writeAndFlush(frame);
    }

    /** Queues a datagram until the channel is flushed. */
    final void sendDatagram(DirectBuffer buffer, int offset, int length) {
        buffer.getBytes(offset, scratch, 0, length);
        channel().write(channel().alloc().directBuffer(length).writeBytes(scratch, 0, length));
    }

    /** Notes that the connection is over. The first reason given stands, and is returned. */
    final Disconnect end(Disconnect why) {
        if (ending == null) {
            ending = why;
            onEnd(why);
        }
        return ending;
    }

    /** Ends the connection with QUIC's own close, which carries the reason but is sent only once. */
    final void close(Disconnect why) {
        Disconnect first = end(why);
        QuicChannel open = channel;
        if (open != null && open.isOpen()) {
            // Later, since Netty may be in the middle of reading a packet of this connection.
            open.eventLoop()
                    .execute(() -> open.close(true, first.reason().code, text(first.message(), CLOSE_MESSAGE_CHARS)));
        }
    }

    static ByteBuf text(String text, int maxChars) {
        return Unpooled.copiedBuffer(text.substring(0, Math.min(text.length(), maxChars)), UTF_8);
    }

    private void ping() {
        if (ending == null && Objects.requireNonNull(stream).isWritable()) {
            sendFrame(Protocol.PING, Unpooled.EMPTY_BUFFER);
        }
    }

    private static String messageOf(QuicConnectionCloseEvent close) {
        try {
            return new String(close.reason(), UTF_8);
        } catch (NullPointerException noReason) {
            // Netty keeps an empty reason as null, and has no way to ask.
            return "";
        }
    }

    private final class Frames extends ByteToMessageDecoder {
        @Override
        protected void decode(ChannelHandlerContext context, ByteBuf in, List<Object> out) throws ProtocolException {
            if (ending != null) {
                in.skipBytes(in.readableBytes());
            } else if (in.readableBytes() >= Protocol.FRAME_HEADER_BYTES) {
                long length = in.getUnsignedInt(in.readerIndex());
                if (length > maxBodyBytes()) {
                    throw new ProtocolException("a frame is too long: bytes=" + length + " limit=" + maxBodyBytes());
                }
                if (in.readableBytes() >= Protocol.FRAME_HEADER_BYTES + length) {
                    int type = in.skipBytes(Integer.BYTES).readUnsignedByte();
                    ByteBuf body = in.readSlice((int) length);
                    if (type != Protocol.PING && !onFrame(type, body)) {
                        throw new ProtocolException("a frame is out of turn: type=" + type);
                    }
                }
            }
        }

        @Override
        public void exceptionCaught(ChannelHandlerContext context, Throwable cause) {
            Endpoint.this.exceptionCaught(context, cause);
        }
    }
}
