package io.shadowring.bench.rig;

import io.shadowring.Counter;
import io.shadowring.bench.measure.Figures;
import io.shadowring.bench.measure.Mismatches;
import io.shadowring.bench.measure.Outcome;
import io.shadowring.bench.measure.Phase;
import io.shadowring.bench.measure.Stopwatch;
import io.shadowring.server.World;
import io.shadowring.testing.DesyncChecker;
import java.util.Map;
import java.util.stream.IntStream;

/**
 * A world and its clients, with a game to drive them. One thread owns it. {@link #tick} runs and measures a whole tick;
 * a benchmark with a timer of its own calls the parts.
 */
public final class Rig implements AutoCloseable {
    /** How long clients get to catch up or to settle. */
    public static final int PATIENCE_TICKS = 30_000;

    private final Game game;
    private final World world;
    private final Transport transport;
    private final Senders senders;
    private final Stopwatch stopwatch = new Stopwatch();
    private final Mismatches mismatches = new Mismatches();
    private final Figures discarded = new Figures();
    private long offHeapBytes;
    private long deferred;

    public Rig(Game game, Network network, int threads) {
        this.game = game;
        // A client that rejoins counts twice until the next commit.
        world = new World(
                game.schema(),
                game.config().maxConnections(2 * network.clients()).build());
        transport = network.transport().open(world, network);
        senders = new Senders(world, transport, threads);
        game.start(world, transport);
    }

    public World world() {
        return world;
    }

    public Transport transport() {
        return transport;
    }

    /** Ticks with no writes until every client has what it can see. */
    public void join() {
        coast();
        settle("the clients had not caught up");
    }

    /** Plays one tick of the game without keeping its figures. */
    public void tick() {
        tick(discarded);
    }

    /** Plays one tick of the game. */
    public void tick(Figures figures) {
        choose();
        long deferredBefore = world.counter(Counter.ACTORS_DEFERRED);
        stopwatch.start();
        write();
        figures.record(Phase.WRITE, stopwatch.stop());
        replicate(figures);
        deferred += world.counter(Counter.ACTORS_DEFERRED) - deferredBefore;
    }

    /** Plays some ticks only to find out which properties their bytes go to. */
    public Map<String, Double> profile(int ticks) {
        PropertyBytes bytes = new PropertyBytes(world, senders.all());
        for (int i = 0; i < ticks; i++) {
            tick();
        }
        return bytes.finish((double) ticks * transport.clients());
    }

    /** Stops writing, lets the clients settle, and checks each against the server and against the game. */
    public Outcome finish(Figures figures, Map<String, Double> propertyBytes) {
        settle("the clients had not settled");
        for (int client = 0; client < transport.replicas(); client++) {
            DesyncChecker.compare(world, transport.connection(client), transport.replica(client))
                    .forEach(desync -> mismatches.add(desync.toString()));
        }
        game.checkEnd(transport, mismatches);
        return new Outcome(figures, offHeapBytes, deferred, mismatches, propertyBytes);
    }

    long offHeapBytes() {
        return offHeapBytes;
    }

    Mismatches mismatches() {
        return mismatches;
    }

    public void choose() {
        game.choose(transport);
    }

    public void write() {
        game.write(world, transport);
    }

    public void send() {
        senders.send();
    }

    /** All that happens between the server's send and its taking of the acks. */
    public void runClients() {
        runClients(discarded);
    }

    @Override
    public void close() {
        senders.close();
        transport.close();
        world.close();
    }

    private void replicate(Figures figures) {
        long bytesBefore = world.counter(Counter.BYTES_SENT);
        stopwatch.start();
        world.commit();
        figures.record(Phase.COMMIT, stopwatch.stop());
        stopwatch.start();
        send();
        figures.record(Phase.SEND, stopwatch.stop());
        runClients(figures);
        stopwatch.start();
        transport.acknowledge();
        figures.record(Phase.ACK, stopwatch.stop());
        figures.endTick((double) (world.counter(Counter.BYTES_SENT) - bytesBefore) / transport.clients());
        figures.recordHeap(stopwatch.takeGarbage() + senders.takeGarbage());
        offHeapBytes = Math.max(offHeapBytes, world.offHeapBytes());
        game.checkTick(transport, mismatches);
    }

    private void runClients(Figures figures) {
        for (int client = 0; client < transport.clients(); client++) {
            transport.carryToClient(client);
            stopwatch.start();
            transport.decode(client);
            (client < transport.replicas() ? figures : discarded).decode().record(stopwatch.stop());
            transport.carryToServer(client);
        }
    }

    /** A tick with no writes. */
    void coast() {
        replicate(discarded);
    }

    private void settle(String complaint) {
        for (int ticks = 0; !isSettled(); ticks++) {
            if (ticks == PATIENCE_TICKS) {
                mismatches.add(complaint + " after " + ticks + " ticks without writes");
                return;
            }
            coast();
        }
    }

    private boolean isSettled() {
        return IntStream.range(0, transport.clients())
                        .allMatch(client -> transport.connection(client).isSettled())
                && transport.isQuiet();
    }
}
