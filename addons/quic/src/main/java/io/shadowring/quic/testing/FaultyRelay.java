package io.shadowring.quic.testing;

import io.shadowring.PacketSink;
import io.shadowring.testing.Faults;
import io.shadowring.testing.Pipe;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.PortUnreachableException;
import java.net.SocketAddress;
import java.net.StandardSocketOptions;
import java.nio.ByteBuffer;
import java.nio.channels.DatagramChannel;
import java.nio.channels.SelectionKey;
import java.nio.channels.Selector;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.concurrent.TimeUnit;
import org.agrona.CloseHelper;
import org.agrona.DirectBuffer;
import org.agrona.concurrent.UnsafeBuffer;
import org.jspecify.annotations.Nullable;

/**
 * A UDP relay on loopback that loses, repeats, delays and reorders what passes through it. Connect clients to its
 * {@link #address()} in place of the server's. The faults strike below QUIC, so its handshake and congestion control
 * meet them too. It has its own thread, and any thread may call it.
 */
public final class FaultyRelay implements AutoCloseable {
    private static final long NANOS_PER_MILLI = TimeUnit.MILLISECONDS.toNanos(1);
    private static final int SOCKET_BUFFER_BYTES = 4 << 20;

    private final InetSocketAddress server;
    private final double tickMillis;
    private final SplittableRandom seeds;
    private final Selector selector = Selector.open();
    private final DatagramChannel front;
    private final InetSocketAddress address;
    private final Map<SocketAddress, Route> byClient = new HashMap<>();
    private final List<Route> routes = new ArrayList<>();
    private final ByteBuffer bytes = ByteBuffer.allocateDirect(1 << 16);
    private final UnsafeBuffer view = new UnsafeBuffer(bytes);
    private final Thread thread = new Thread(this::run, "shadowring-relay");
    /** The faults with a millisecond for a tick, which is how the pipes are stepped. */
    private volatile Faults faults = Faults.NONE;

    private volatile boolean closed;

    /**
     * Starts a relay with no faults.
     *
     * @param tick the time that a tick of {@link Faults} stands for
     */
    public FaultyRelay(InetSocketAddress server, Duration tick, long seed) throws IOException {
        this.server = server;
        tickMillis = (double) tick.toNanos() / NANOS_PER_MILLI;
        seeds = new SplittableRandom(seed);
        front = open(null);
        address = (InetSocketAddress) front.getLocalAddress();
        thread.setDaemon(true);
        thread.start();
    }

    public InetSocketAddress address() {
        return address;
    }

    /** Applies to packets from now on, in both directions. A round trip of 1 tick adds no delay. */
    public void setFaults(Faults value) {
        faults = value.withRoundTrip(1 + millis(value.roundTripTicks() - 1)).withJitter(millis(value.jitterTicks()));
    }

    /** Stops its thread, and drops the packets on their way. */
    @Override
    public void close() {
        closed = true;
        try {
            thread.join();
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }

    private int millis(int ticks) {
        return (int) Math.min(Integer.MAX_VALUE / 2, Math.round(ticks * tickMillis));
    }

    private DatagramChannel open(@Nullable Route route) throws IOException {
        DatagramChannel socket = DatagramChannel.open()
                .setOption(StandardSocketOptions.SO_RCVBUF, SOCKET_BUFFER_BYTES)
                .bind(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0));
        socket.configureBlocking(false).register(selector, SelectionKey.OP_READ, route);
        return socket;
    }

    private void run() {
        try {
            long stepped = System.nanoTime();
            while (!closed) {
                selector.select(this::read, 1);
                for (; System.nanoTime() - stepped >= NANOS_PER_MILLI; stepped += NANOS_PER_MILLI) {
                    routes.forEach(Route::step);
                }
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        } finally {
            selector.keys().forEach(key -> CloseHelper.quietClose(key.channel()));
            CloseHelper.quietClose(selector);
        }
    }

    private void read(SelectionKey key) {
        DatagramChannel socket = (DatagramChannel) key.channel();
        try {
            for (SocketAddress from = socket.receive(bytes.clear());
                    from != null;
                    from = socket.receive(bytes.clear())) {
                Faults now = faults;
                Pipe pipe = key.attachment() instanceof Route route ? route.toClient : routeOf(from).toServer;
                pipe.setFaults(now, now.roundTripTicks() / 2);
                pipe.onPacket(view, 0, bytes.position());
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private Route routeOf(SocketAddress client) throws IOException {
        Route route = byClient.get(client);
        if (route == null) {
            route = new Route(client);
            byClient.put(client, route);
            routes.add(route);
        }
        return route;
    }

    private void send(DatagramChannel socket, SocketAddress to, DirectBuffer packet, int offset, int length) {
        view.putBytes(0, packet, offset, length);
        try {
            socket.send(bytes.clear().limit(length), to);
        } catch (PortUnreachableException gone) {
            // One more lost packet.
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** One client's way to the server and back. It has its own socket, so that the server tells clients apart. */
    private final class Route {
        final Pipe toServer = new Pipe(seeds.nextLong());
        final Pipe toClient = new Pipe(seeds.nextLong());
        private final PacketSink serverSide;
        private final PacketSink clientSide;

        Route(SocketAddress client) throws IOException {
            DatagramChannel back = open(this);
            serverSide = (packet, offset, length) -> send(back, server, packet, offset, length);
            clientSide = (packet, offset, length) -> send(front, client, packet, offset, length);
        }

        void step() {
            toServer.deliver(serverSide);
            toClient.deliver(clientSide);
        }
    }
}
