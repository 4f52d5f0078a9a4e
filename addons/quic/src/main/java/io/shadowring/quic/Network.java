package io.shadowring.quic;

import io.netty.bootstrap.Bootstrap;
import io.netty.channel.ChannelFuture;
import io.netty.channel.ChannelHandler;
import io.netty.channel.ChannelOption;
import io.netty.channel.EventLoop;
import io.netty.channel.FixedRecvByteBufAllocator;
import io.netty.channel.MultiThreadIoEventLoopGroup;
import io.netty.channel.nio.NioIoHandler;
import io.netty.channel.socket.nio.NioDatagramChannel;
import io.netty.handler.codec.quic.Quic;
import io.netty.util.concurrent.DefaultThreadFactory;
import io.netty.util.concurrent.Future;
import java.net.InetSocketAddress;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** Network threads and their sockets. A server has a thread of its own, and the clients of a process share one. */
final class Network {
    /** Room for a tick's burst. The system may grant less. */
    private static final int SOCKET_BUFFER_BYTES = 4 << 20;
    /** A turn may send a tick to every client. With Netty's 16 reads, a busy thread would never catch up on answers. */
    private static final int READS_PER_TURN = 4096;
    /** More than an Ethernet frame. */
    private static final int READ_BYTES = 2048;

    private static @Nullable EventLoop shared;
    private static int sharers;

    private Network() {}

    /** Fails with the cure if this JVM cannot load Netty's QUIC. */
    static void requireNativeLibrary() {
        if (!Quic.isAvailable()) {
            String cure = Quic.class.getModule().isNamed()
                    ? "module path, and give the JVM --add-modules ALL-MODULE-PATH, since no module requires it"
                    : "class path";
            throw new IllegalStateException(
                    "cannot load QUIC's native library for " + System.getProperty("os.name") + " "
                            + System.getProperty("os.arch")
                            + ": put this platform's netty-codec-native-quic jar on the " + cure,
                    Quic.unavailabilityCause());
        }
    }

    static EventLoop start(String name) {
        return new MultiThreadIoEventLoopGroup(1, new DefaultThreadFactory(name, true), NioIoHandler.newFactory())
                .next();
    }

    static Future<?> stop(EventLoop loop) {
        return loop.parent().shutdownGracefully(0, 1, TimeUnit.SECONDS);
    }

    static synchronized EventLoop retainShared() {
        if (shared == null) {
            shared = start("shadowring-quic-client");
        }
        sharers++;
        return shared;
    }

    static synchronized void releaseShared() {
        if (--sharers == 0 && shared != null) {
            stop(shared).awaitUninterruptibly();
            shared = null;
        }
    }

    static ChannelFuture bind(EventLoop loop, ChannelHandler codec, InetSocketAddress address) {
        return new Bootstrap()
                .group(loop)
                .channel(NioDatagramChannel.class)
                .option(ChannelOption.SO_RCVBUF, SOCKET_BUFFER_BYTES)
                .option(ChannelOption.SO_SNDBUF, SOCKET_BUFFER_BYTES)
                .option(
                        ChannelOption.RECVBUF_ALLOCATOR,
                        new FixedRecvByteBufAllocator(READ_BYTES).maxMessagesPerRead(READS_PER_TURN))
                .handler(codec)
                .bind(address);
    }
}
