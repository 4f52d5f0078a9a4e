package io.shadowring.bench.quic;

import io.shadowring.Counter;
import io.shadowring.bench.measure.Mismatches;
import io.shadowring.bench.measure.Stopwatch;
import io.shadowring.bench.measure.Timings;
import io.shadowring.bench.rig.Network;
import io.shadowring.bench.rig.ScriptGame;
import io.shadowring.bench.workload.Scenario;
import io.shadowring.bench.workload.Workload;
import io.shadowring.layout.Schema;
import io.shadowring.server.World;
import io.shadowring.testing.DesyncChecker;
import io.shadowring.testing.Faults;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.function.DoubleConsumer;

/**
 * The {@code churn} workload in real time over QUIC. The server's game and the clients' each have a thread, and the
 * caller's thread meters them. After the measured ticks the writes and kills stop, and every client must settle exact.
 */
public final class Trial {
    /** Ticks a second. */
    public static final int RATE = 30;

    private static final Duration TICK = Duration.ofSeconds(1).dividedBy(RATE);
    private static final Duration IDLE_TIMEOUT = Duration.ofSeconds(10);
    /** Long enough for the first killed client to time out, so that every path has run. */
    private static final int LONGEST_WARM_UP_SECONDS = 15;

    private static final int SETTLING_TICKS = 30 * RATE;
    private static final String THREAD_PREFIX = "shadowring-";

    /** What to run. */
    public record Plan(int clients, int actors, int seconds, int killsPerSecond, double loss, long seed) {
        public int warmUpSeconds() {
            return Math.min(LONGEST_WARM_UP_SECONDS, seconds);
        }
    }

    /**
     * What happened. Kills, timeouts, updates and lag are of the whole run, and the rest of the measured ticks.
     *
     * @param lateTicks those that began late, because the one before ran over or the thread was kept waiting
     * @param uncheckedUpdates those applied too late to check, which means that the clients did not keep up
     * @param tickHeapBytes what the server's ticks allocated, in all
     */
    public record Result(
            Timings tick,
            double ticksPerSecond,
            int lateTicks,
            long tickHeapBytes,
            double bytesPerClientTick,
            long droppedPackets,
            int kills,
            int timeouts,
            long checkedUpdates,
            long uncheckedUpdates,
            long lagTicksP50,
            long lagTicksP99,
            List<ThreadUse> threads,
            double processCores,
            Mismatches mismatches) {}

    private final Plan plan;
    private final int firstMeasured;
    private final int ticks;
    private final ScriptGame game;
    private final Mismatches found = new Mismatches();
    private final Timings timings = new Timings();
    private final Stopwatch stopwatch = new Stopwatch();
    private final Ledger ledger;
    private final World world;
    private final QuicTransport transport;
    private final Crowd crowd;
    private int lateTicks;
    private long heapBytes;
    private long bytesSent;
    private long elapsedNanos;
    private boolean settled;
    private volatile int played;
    private volatile boolean allBack;
    private volatile boolean stopped;

    private Trial(Plan plan) {
        this.plan = plan;
        firstMeasured = plan.warmUpSeconds() * RATE;
        ticks = firstMeasured + plan.seconds() * RATE;
        game = new ScriptGame(new Scenario(Workload.CHURN, plan.actors(), plan.clients(), plan.seed()));
        Schema schema = game.schema();
        ledger = new Ledger(schema.layouts().get(0), plan.actors(), found);
        // A killed client keeps its place until it times out.
        int lingering = 2 * (int) IDLE_TIMEOUT.toSeconds() * plan.killsPerSecond();
        world = new World(
                schema, game.config().maxConnections(plan.clients() + lingering).build());
        Faults faults = Faults.NONE.withLoss(plan.loss());
        Network network = new Network(plan.clients(), client -> faults, plan.seed(), QuicTransport::new);
        transport = new QuicTransport(world, network, TICK, IDLE_TIMEOUT, ledger::auditor);
        crowd = new Crowd(transport, plan.killsPerSecond(), plan.seed(), found);
        game.start(world, transport);
    }

    public static Result run(Plan plan, DoubleConsumer progress) throws InterruptedException {
        Trial trial = new Trial(plan);
        try (trial.world;
                trial.transport) {
            return trial.meter(progress);
        }
    }

    private Result meter(DoubleConsumer progress) throws InterruptedException {
        CompletableFuture<Void> both =
                CompletableFuture.allOf(start("game-server", this::serve), start("game-clients", this::runClients));
        ThreadUse.Meter meter;
        List<ThreadUse> threads;
        double processCores;
        try {
            awaitTick(firstMeasured, progress);
            meter = new ThreadUse.Meter();
            awaitTick(ticks, progress);
            threads = meter.threads(THREAD_PREFIX);
            processCores = meter.processCores();
        } finally {
            both.join();
        }
        checkEnd();
        int measured = ticks - firstMeasured;
        return new Result(
                timings,
                (double) measured * TimeUnit.SECONDS.toNanos(1) / elapsedNanos,
                lateTicks,
                heapBytes,
                (double) bytesSent / measured / plan.clients(),
                transport.server().droppedPackets(),
                crowd.kills(),
                transport.timeouts(),
                ledger.checked(),
                ledger.unchecked(),
                ledger.lagAt(50),
                ledger.lagAt(99),
                threads,
                processCores,
                found);
    }

    private CompletableFuture<Void> start(String name, Runnable work) {
        return CompletableFuture.runAsync(
                () -> {
                    try {
                        work.run();
                    } finally {
                        stopped = true;
                    }
                },
                task -> new Thread(task, THREAD_PREFIX + name).start());
    }

    private void awaitTick(int tick, DoubleConsumer progress) throws InterruptedException {
        while (played < tick && !stopped) {
            progress.accept((double) played / ticks);
            Thread.sleep(TICK.toMillis() / 4);
        }
    }

    private void serve() {
        world.adoptThread();
        Metronome metronome = new Metronome(TICK);
        for (int tick = 0; tick < firstMeasured && !stopped; played = ++tick) {
            metronome.await();
            tick(true);
        }
        stopwatch.takeGarbage();
        long bytesBefore = world.counter(Counter.BYTES_SENT);
        long start = System.nanoTime();
        for (int tick = firstMeasured; tick < ticks && !stopped; played = ++tick) {
            lateTicks += metronome.await() ? 0 : 1;
            timings.record(tick(true));
        }
        elapsedNanos = System.nanoTime() - start;
        heapBytes = stopwatch.takeGarbage();
        bytesSent = world.counter(Counter.BYTES_SENT) - bytesBefore;
        for (int tick = 0; tick < SETTLING_TICKS && !settled && !stopped; tick++) {
            metronome.await();
            // Read first, so that this tick's poll sees the last join.
            boolean complete = allBack;
            tick(false);
            settled = complete && areSettled();
        }
    }

    /** Returns the time taken, without the script's choices and the ledger. */
    private long tick(boolean writing) {
        if (writing) {
            game.choose(transport);
        }
        stopwatch.start();
        transport.server().poll();
        if (writing) {
            game.write(world, transport);
        }
        long nanos = stopwatch.stop();
        ledger.record(world);
        stopwatch.start();
        world.commit();
        transport.server().flush();
        return nanos + stopwatch.stop();
    }

    private boolean areSettled() {
        for (int client = 0; client < plan.clients(); client++) {
            if (!transport.connection(client).isSettled()) {
                return false;
            }
        }
        return true;
    }

    private void runClients() {
        adoptReplicas();
        Metronome metronome = new Metronome(TICK);
        while (!stopped) {
            metronome.await();
            boolean killing = played < ticks;
            allBack = crowd.tick(killing) && !killing;
        }
    }

    private void checkEnd() {
        world.adoptThread();
        adoptReplicas();
        if (!settled) {
            found.add("the clients had not settled after " + SETTLING_TICKS + " ticks without writes");
            return;
        }
        for (int client = 0; client < plan.clients(); client++) {
            DesyncChecker.compare(world, transport.connection(client), transport.replica(client))
                    .forEach(desync -> found.add(desync.toString()));
        }
        game.checkEnd(transport, found);
    }

    private void adoptReplicas() {
        for (int client = 0; client < plan.clients(); client++) {
            transport.replica(client).adoptThread();
        }
    }
}
