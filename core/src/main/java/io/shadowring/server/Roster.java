package io.shadowring.server;

import io.shadowring.Counter;
import io.shadowring.event.EventCodec;
import io.shadowring.interest.Interest;
import io.shadowring.offheap.Lease;
import io.shadowring.send.SendSettings;
import io.shadowring.store.Store;
import io.shadowring.wire.Counters;
import io.shadowring.wire.Misuse;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.atomic.AtomicReference;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A world's connections and senders. They come and go on any thread, and the game thread takes note. Each holds the
 * world's {@link #lease}, so the world's memory outlives the last call that could read it.
 */
final class Roster {
    private static final Counter[] COUNTERS = Counter.values();

    final Store store;
    final WorldConfig config;
    final SendSettings settings;
    final EventCodec codec;
    final Lease lease;
    /** Game thread: the connections that it has taken in and not yet removed. */
    final List<Connection> attached;

    private final Interest interest;
    private final @Nullable Connection[] byViewer;
    private final Queue<Connection> arrivals = new ConcurrentLinkedQueue<>();
    private final AtomicReference<Sender[]> senders = new AtomicReference<>(new Sender[0]);
    private final AtomicInteger count = new AtomicInteger();
    private final AtomicLong ids = new AtomicLong();
    private final Counters departed = new Counters();
    private final Sender defaultSender;
    private volatile boolean anyDeparture;

    Roster(Store store, Interest interest, EventCodec codec, WorldConfig config) {
        this.store = store;
        this.interest = interest;
        this.codec = codec;
        this.config = config;
        float viewDistance = (float) (config.cellSize() * Math.max(1, config.viewCells()));
        settings = new SendSettings(
                config.packetSize(),
                config.bytesPerTick(),
                config.joinBytesPerTick(),
                viewDistance / 2,
                config.initialTick());
        lease = new Lease(store.pool::close);
        attached = new ArrayList<>(config.maxConnections());
        byViewer = new Connection[config.maxConnections()];
        defaultSender = newSender();
    }

    Sender defaultSender() {
        return defaultSender;
    }

    Connection connect() {
        retain();
        if (count.incrementAndGet() > config.maxConnections()) {
            count.decrementAndGet();
            lease.release();
            throw new IllegalStateException("the world is full: maxConnections=" + config.maxConnections()
                    + " (a closed connection counts until the next commit)");
        }
        Connection connection = new Connection(this, ids.incrementAndGet());
        arrivals.add(connection);
        if (lease.isClosed()) {
            turnAway();
        }
        return connection;
    }

    Sender newSender() {
        retain();
        Sender sender = new Sender(this);
        senders.updateAndGet(
                all -> Stream.concat(Arrays.stream(all), Stream.of(sender)).toArray(Sender[]::new));
        if (lease.isClosed()) {
            sender.close();
        }
        return sender;
    }

    void remove(Sender sender) {
        senders.updateAndGet(
                all -> Arrays.stream(all).filter(other -> !other.equals(sender)).toArray(Sender[]::new));
    }

    void noteDeparture() {
        anyDeparture = true;
    }

    void requireOwn(Connection connection) {
        if (!connection.roster.equals(this)) {
            throw new IllegalArgumentException("the connection is of another world: id=" + connection.id());
        }
    }

    /** Game thread: whether a connection is still there to be given actors, groups or events. */
    boolean isPresent(Connection connection) {
        requireOwn(connection);
        admitArrivals();
        return !connection.isClosed();
    }

    @Nullable
    Connection byViewer(int index) {
        return index < 0 ? null : byViewer[index];
    }

    void admitArrivals() {
        for (Connection connection = arrivals.poll(); connection != null; connection = arrivals.poll()) {
            interest.attach(connection.viewer);
            byViewer[connection.viewer.index()] = connection;
            attached.add(connection);
            if (connection.isClosed()) {
                noteDeparture();
            }
        }
    }

    /** Game thread, during a commit. */
    void removeDeparted() {
        if (!anyDeparture) {
            return;
        }
        anyDeparture = false;
        int kept = 0;
        for (int i = 0; i < attached.size(); i++) {
            Connection connection = attached.get(i);
            if (connection.isClosed()) {
                remove(connection);
            } else {
                attached.set(kept++, connection);
            }
        }
        while (attached.size() > kept) {
            attached.remove(attached.size() - 1);
        }
    }

    long counter(Counter counter) {
        long sum = departed.get(counter);
        for (int i = 0; i < attached.size(); i++) {
            sum += attached.get(i).counter(counter);
        }
        return sum;
    }

    long offHeapBytes() {
        long sum = store.pool.mappedBytes();
        for (int i = 0; i < attached.size(); i++) {
            sum += attached.get(i).offHeapBytes();
        }
        for (Sender sender : Objects.requireNonNull(senders.get())) {
            sum += sender.offHeapBytes();
        }
        return sum;
    }

    void close() {
        lease.close();
        attached.forEach(Roster::dismiss);
        attached.clear();
        turnAway();
        for (Sender sender : Objects.requireNonNull(senders.get())) {
            sender.close();
        }
    }

    private void remove(Connection connection) {
        byViewer[connection.viewer.index()] = null;
        interest.detach(connection.viewer);
        for (Counter counter : COUNTERS) {
            departed.add(counter, connection.counter(counter));
        }
        count.decrementAndGet();
        connection.lease.release();
    }

    private void retain() {
        if (!lease.retain()) {
            throw Misuse.closed("world");
        }
    }

    private void turnAway() {
        for (Connection connection = arrivals.poll(); connection != null; connection = arrivals.poll()) {
            dismiss(connection);
        }
    }

    private static void dismiss(Connection connection) {
        connection.close(CloseReason.WORLD_CLOSED);
        connection.lease.release();
    }
}
