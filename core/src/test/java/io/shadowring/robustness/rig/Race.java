package io.shadowring.robustness.rig;

import io.shadowring.Counter;
import io.shadowring.server.Sender;
import java.util.SplittableRandom;
import java.util.concurrent.locks.LockSupport;

/**
 * What a match with {@link Traffic} on other threads came to. Every actor was whole at every look, and at the end every
 * client became exact.
 *
 * @param deferred the times that an actor was put off, mostly because a commit overtook its sender
 */
public record Race(long spawns, long connects, long sends, long checks, long queuedAnswers, long deferred) {
    private static final int CLIENTS = 8;
    private static final int MOST_TICKS_AHEAD = 16;
    private static final int ANSWERS_PER_DISCONNECT = 400;

    /** Plays a match, with the calling thread as its game thread. */
    public static Race run(int actors, int ticks, int senders, long seed) {
        try (Match match = new Match(actors, seed);
                Traffic traffic = new Traffic(match.world, CLIENTS, ANSWERS_PER_DISCONNECT)) {
            try (Crew crew = new Crew()) {
                for (int i = 0; i < senders; i++) {
                    SplittableRandom random = new SplittableRandom(seed + i);
                    crew.start("sender-" + i, () -> serve(crew, traffic, match.world.newSender(), random));
                }
                for (int tick = 0; tick < ticks && crew.isRunning(); tick++) {
                    match.churn.tick();
                    // The game thread runs free, but not so far ahead that a starved machine tests nothing.
                    long due = 2L * (tick - MOST_TICKS_AHEAD);
                    crew.waitUntil(() -> traffic.visits.get() >= due);
                }
            }
            traffic.handTo(match);
            match.requireConvergence();
            return new Race(
                    match.churn.spawns(),
                    traffic.connects.get(),
                    traffic.sends.get(),
                    traffic.checks.get(),
                    traffic.queuedAnswers.get(),
                    match.world.counter(Counter.ACTORS_DEFERRED));
        }
    }

    private static void serve(Crew crew, Traffic traffic, Sender sender, SplittableRandom random) {
        try (sender) {
            while (crew.isRunning()) {
                boolean answered = traffic.deliverAnswer(random);
                if (!answered && !traffic.serve(sender)) {
                    LockSupport.parkNanos(1);
                }
            }
        }
    }
}
