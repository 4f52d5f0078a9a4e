package io.shadowring.bench.simulate;

import io.shadowring.offheap.Pool;
import java.util.ArrayList;
import java.util.List;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;
import java.util.function.DoubleConsumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Plays the matches of consecutive seeds. The outcome does not depend on the number of threads. */
public final class Simulation {
    /** The matches between two looks at the failures and at the process's off-heap memory. */
    private static final int BATCH = 500;

    private static final int HANG_SECONDS = 120;

    /**
     * What a run found.
     *
     * @param failures in the order of their seeds
     */
    public record Outcome(long matches, List<Failure> failures, Tally tally) {}

    private final int threads;
    private final @Nullable Consumer<String> trace;

    /** {@code trace} takes every step of every match as a line of text. */
    public Simulation(int threads, @Nullable Consumer<String> trace) {
        this.threads = threads;
        this.trace = trace;
    }

    /**
     * Plays matches until all are done, one hangs, or a batch ends with {@code stopAfter} failures in all. Nothing else
     * in the process may open or close a world or a replica meanwhile, or that shows as a leak.
     */
    public Outcome run(long firstSeed, long runs, int stopAfter, DoubleConsumer progress) throws InterruptedException {
        List<Failure> failures = new ArrayList<>();
        Tally tally = new Tally();
        long done = 0;
        while (done < runs && failures.size() < stopAfter) {
            Batch batch = new Batch(firstSeed + done, (int) Math.min(BATCH, runs - done));
            long before = Pool.processBytes();
            boolean finished = batch.play();
            failures.addAll(batch.failures());
            done += batch.started();
            if (!finished) {
                break;
            }
            tally.addAll(batch.tally);
            if (Pool.processBytes() != before) {
                failures.add(batch.firstLeak());
            }
            progress.accept((double) done / runs);
        }
        return new Outcome(done, List.copyOf(failures), tally);
    }

    private final class Batch {
        private final long firstSeed;
        private final int size;
        private final AtomicInteger next = new AtomicInteger();
        private final NavigableMap<Long, Failure> failed = new TreeMap<>();
        private final Tally tally = new Tally();

        Batch(long firstSeed, int size) {
            this.firstSeed = firstSeed;
            this.size = size;
        }

        /** Returns false if a match hangs. */
        boolean play() throws InterruptedException {
            List<Player> players = Stream.generate(Player::new).limit(threads).toList();
            players.forEach(Thread::start);
            for (Player player : players) {
                while (player.isAlive()) {
                    long seed = player.seed;
                    TimeUnit.SECONDS.timedJoin(player, HANG_SECONDS);
                    if (player.isAlive() && player.seed == seed && trace == null) {
                        add(new Failure(seed, Check.CRASH, "no end after " + HANG_SECONDS + " s", 0));
                        return false;
                    }
                }
                tally.addAll(player.own);
            }
            return true;
        }

        int started() {
            return Math.min(size, next.get());
        }

        synchronized List<Failure> failures() {
            return List.copyOf(failed.values());
        }

        /** Plays the matches again one at a time, since the count of bytes is the whole process's. */
        Failure firstLeak() {
            for (int i = 0; i < size; i++) {
                long before = Pool.processBytes();
                Match.play(firstSeed + i, new Tally(), null);
                long leaked = Pool.processBytes() - before;
                if (leaked != 0) {
                    return new Failure(firstSeed + i, Check.MEMORY, leaked + " bytes are held after closing", 0);
                }
            }
            return new Failure(firstSeed, Check.MEMORY, "memory leaked within " + size + " matches, but not again", 0);
        }

        private synchronized void add(Failure failure) {
            failed.put(failure.seed(), failure);
        }

        private final class Player extends Thread {
            private final Tally own = new Tally();
            private volatile long seed = firstSeed;

            Player() {
                setDaemon(true);
                setUncaughtExceptionHandler(
                        (thread, error) -> add(new Failure(seed, Check.CRASH, error.toString(), 0)));
            }

            @Override
            public void run() {
                for (int i = next.getAndIncrement(); i < size; i = next.getAndIncrement()) {
                    seed = firstSeed + i;
                    // The JVM's report of a native crash names the thread.
                    setName("seed " + seed);
                    Failure failure = Match.play(seed, own, trace);
                    if (failure != null) {
                        add(failure);
                    }
                }
            }
        }
    }
}
