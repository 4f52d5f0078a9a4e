package io.shadowring.bench.simulate;

import io.shadowring.layout.Audience;
import io.shadowring.layout.Cmd;
import io.shadowring.layout.Kind;
import io.shadowring.layout.Relevance;
import java.util.ArrayList;
import java.util.List;

/**
 * Makes a twin of a match differ in what one client may not see. Just before each commit it scrambles values that the
 * commit keeps from that client, and just after it puts them back, so whatever is later revealed is the same in both.
 */
final class Secrets {
    /** The id of the client that must not be able to tell. */
    static final int OUTSIDER = 0;

    private record Original(Actor actor, Cmd cmd, Value value) {}

    private final Game game;
    private final Dice dice;
    private final Edits edits;
    private final int chance;
    private final List<Original> originals = new ArrayList<>();

    Secrets(Game game, Dice dice) {
        this.game = game;
        this.dice = dice;
        edits = new Edits(game, dice);
        chance = dice.of(10, 40, 100);
    }

    /** {@link Model#place()} must have run. */
    void scramble() {
        if (game.clients.isEmpty() || game.clients.get(0).viewer.id != OUTSIDER) {
            return;
        }
        game.log.step(() -> "secrets:");
        Viewer outsider = game.clients.get(0).viewer;
        for (Actor actor : game.model.alive) {
            Actor.Frame frame = game.model.nextFrame(actor);
            for (Cmd cmd : actor.live.cmds()) {
                if (isSecret(actor, cmd, frame.mayRead(outsider, cmd)) && dice.percent(chance)) {
                    originals.add(new Original(actor, cmd, actor.live.get(cmd)));
                    // Ids never repeat, so adding a keyed item could not be undone.
                    if (cmd.kind() == Kind.KEYED) {
                        edits.editItem(actor, cmd);
                    } else {
                        edits.edit(actor, cmd);
                    }
                }
            }
        }
    }

    void restore() {
        originals.forEach(original -> edits.restore(original.actor(), original.cmd(), original.value()));
        originals.clear();
    }

    /** Leaves out what would stay scrambled: a frozen value, a last value before a flag goes off, a place on the grid. */
    private static boolean isSecret(Actor actor, Cmd cmd, boolean readable) {
        boolean places =
                actor.relevance == Relevance.NEARBY && actor.layout.position().contains(cmd);
        return cmd.audience() != Audience.INITIAL_ONLY
                && (actor.isSkipped(cmd) || (!readable && !places && actor.isActive(cmd.parent())));
    }
}
