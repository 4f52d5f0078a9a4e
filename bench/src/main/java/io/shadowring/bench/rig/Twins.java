package io.shadowring.bench.rig;

import io.shadowring.bench.measure.Figures;
import io.shadowring.bench.measure.Mismatches;
import io.shadowring.bench.measure.Outcome;
import java.util.Map;
import java.util.function.Supplier;

/**
 * Plays a game twice, so that the server can be timed with the processor's caches to itself, as it is when its clients
 * are on other machines. The <i>leader</i> has real replicas, runs ahead, and tapes their acks. The <i>follower</i> is a
 * server alone, which is fed those acks and must send the very bytes that the leader did.
 */
public final class Twins implements AutoCloseable {
    private final Tape tape = new Tape();
    private final Rig leader;
    private final Rig follower;

    /**
     * Starts both, and lets the clients catch up.
     *
     * @param replicas how many of the clients are real; fewer than all will do only if all are sent the same bytes
     */
    public Twins(Supplier<? extends Game> games, Network network, int replicas, int threads) {
        leader = new Rig(
                games.get(),
                network.with(replicas, (world, real) -> new SimulatedTransport(world, real, tape)),
                threads);
        follower = new Rig(
                games.get(),
                network.with(
                        network.clients(), (world, all) -> new TapeTransport(world, all.clients(), tape, replicas)),
                threads);
        leader.join();
        catchUp();
    }

    public Rig leader() {
        return leader;
    }

    /** It may play only the ticks that the leader has played. */
    public Rig follower() {
        return follower;
    }

    public boolean isLeaderAhead() {
        return !tape.isEmpty();
    }

    /** How often the follower has sent a client other bytes in a tick than the leader did. */
    public long differences() {
        return ((TapeTransport) follower.transport()).differences();
    }

    /** Plays some ticks on both, then lets the clients settle and checks them. Play may go on afterwards. */
    public Mismatches playAndCheck(int ticks) {
        for (int tick = 0; tick < ticks; tick++) {
            leader.tick();
            follower.tick();
        }
        Mismatches found = leader.finish(new Figures(), Map.of()).mismatches();
        catchUp();
        return found;
    }

    /** Settles and checks the leader's clients, after some ticks to count bytes by property if there are any. */
    public Outcome finish(Figures figures, int profiledTicks) {
        tape.stopRecording();
        long differences = differences();
        if (differences > 0) {
            leader.mismatches()
                    .add("the timed server sent other bytes than the checked one, " + differences + " times");
        }
        Outcome checked = leader.finish(figures, profiledTicks == 0 ? Map.of() : leader.profile(profiledTicks));
        return new Outcome(
                figures, follower.offHeapBytes(), checked.deferred(), checked.mismatches(), checked.propertyBytes());
    }

    @Override
    public void close() {
        leader.close();
        follower.close();
        tape.close();
    }

    /** Follows the leader through ticks without writes. */
    private void catchUp() {
        while (isLeaderAhead()) {
            follower.coast();
        }
    }
}
