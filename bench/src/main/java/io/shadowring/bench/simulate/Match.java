package io.shadowring.bench.simulate;

import io.shadowring.layout.EventType.Direction;
import io.shadowring.server.Sender;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** One playing of a match: random ticks, then quiet ones until every client has converged and stayed silent. */
final class Match {
    /** Far more than the slowest honest recovery: the largest world through the smallest budget and longest delay. */
    private static final int MOST_SETTLING_TICKS = 20_000;

    private final Dice dice;
    private final Game game;
    private final Script script;
    private final @Nullable Secrets secrets;
    private final boolean polls;
    private final int stallEvery;
    private final boolean mixesSenders;
    private final boolean profiles;
    private @Nullable Sender spareSender;

    private Match(Game game, long seed, boolean twin) {
        this.game = game;
        dice = new Dice(seed);
        Dice twinDice = dice.fork();
        script = new Script(game, dice, twin ? twinDice.bits() : 0);
        secrets = twin ? new Secrets(game, twinDice) : null;
        polls = !game.eventTypes(Direction.TO_SERVER).isEmpty();
        stallEvery = dice.oneIn(5) ? 12 : Dice.NEVER;
        mixesSenders = dice.oneIn(8);
        profiles = dice.oneIn(8);
    }

    /** Plays the match of a seed, and its twin if it has one. Returns how it failed, or null. */
    static @Nullable Failure play(long seed, Tally tally, @Nullable Consumer<String> trace) {
        Log log = new Log(trace);
        try {
            Dice dice = new Dice(seed);
            Setup setup = Setup.draw(dice);
            log.step(setup::toString);
            long moves = dice.bits();
            Transcript transcript = new Transcript();
            new Match(new Game(setup, log, tally, transcript), moves, false).run();
            if (setup.twinned()) {
                log.step(() -> "THE TWIN");
                transcript.rewind();
                new Match(new Game(setup, log, tally, transcript), moves, true).run();
                tally.add(Tally.Count.TWIN_PACKETS, transcript.compared());
            }
            return null;
        } catch (Violation e) {
            return new Failure(seed, e.check, e.problem, log.steps());
        } catch (RuntimeException | AssertionError | InternalError e) {
            List<StackTraceElement> top =
                    Arrays.stream(e.getStackTrace()).limit(4).toList();
            return new Failure(seed, Check.CRASH, e + " at " + top, log.steps());
        }
    }

    private void run() {
        boolean worldFirst = dice.oneIn(2);
        try {
            script.open();
            long end = game.model.tick() + game.setup.ticks();
            while (game.model.tick() < end) {
                playTick(null);
            }
            settle();
            game.model.alive.forEach(game::requireReadsBack);
            game.transcript.end();
            game.tally.add(
                    Tally.Count.TICKS, game.model.tick() - game.setup.world().initialTick());
        } finally {
            game.close(worldFirst);
        }
        game.checkClosed();
    }

    /** Inside a stalled send, the other clients are served by the given sender. */
    private void playTick(@Nullable Sender insideStall) {
        script.play();
        if (polls && dice.percent(80)) {
            game.poll();
        }
        game.model.place();
        if (secrets != null) {
            secrets.scramble();
        }
        game.commit();
        if (secrets != null) {
            secrets.restore();
        }
        // What is done between a commit and its sends must not show in them.
        if (dice.oneIn(3)) {
            script.move();
        }
        for (Client client : List.copyOf(game.clients)) {
            if (insideStall != null) {
                client.serve(insideStall, null);
            } else if (dice.oneIn(stallEvery) && !client.prompt && game.clients.contains(client)) {
                client.serve(null, this::stall);
            } else {
                client.serve(mixesSenders && dice.oneIn(2) ? spareSender() : null, null);
            }
        }
    }

    /** The game goes on while one sender is held up in its sink. */
    private void stall() {
        game.log.step(() -> "a sink stalls");
        for (int i = game.setup.ticks() >= 100 && dice.oneIn(8) ? 70 : dice.of(1, 1, 2, 5); i > 0; i--) {
            playTick(spareSender());
        }
        game.log.step(() -> "the sink goes on");
    }

    private Sender spareSender() {
        if (spareSender == null) {
            spareSender = game.world.newSender();
            if (profiles) {
                spareSender.startProfile();
            }
        }
        return spareSender;
    }

    private void settle() {
        game.log.step(() -> "SETTLING");
        game.clients.forEach(Client::settle);
        for (int i = game.setup.longestInterval(); i > 0; i--) {
            quietTick();
        }
        for (int ticks = 0; !haveConverged(ticks == MOST_SETTLING_TICKS); ticks++) {
            quietTick();
        }
        for (int i = dice.oneIn(50) ? 140 : 6; i > 0; i--) {
            quietTick();
        }
    }

    private boolean haveConverged(boolean overdue) {
        boolean all = true;
        for (Client client : game.clients) {
            String reason = client.unsettled();
            Check.CONVERGENCE.require(
                    reason == null || !overdue,
                    () -> client.viewer + " has not converged after " + MOST_SETTLING_TICKS + " quiet ticks: "
                            + Objects.requireNonNullElse(client.shortfall(), reason));
            all &= reason == null;
        }
        return all;
    }

    private void quietTick() {
        if (polls) {
            game.poll();
        }
        game.model.place();
        game.commit();
        game.clients.forEach(client -> client.serve(null, null));
    }
}
