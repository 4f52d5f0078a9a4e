package io.shadowring.bench.simulate;

import static io.shadowring.layout.ActorReader.NO_ITEM;

import io.shadowring.layout.Cmd;
import io.shadowring.layout.Kind;
import java.util.List;
import java.util.NavigableMap;

/** Random writes to an actor's values. */
final class Edits {
    private final Game game;
    private final Dice dice;
    private final Values values;

    Edits(Game game, Dice dice) {
        this.game = game;
        this.dice = dice;
        values = new Values(dice, game.model);
    }

    /** Changes one leaf of the actor's own, if it may be written. */
    void edit(Actor actor, Cmd cmd) {
        if (!actor.isWritable(cmd)) {
            return;
        }
        if (!cmd.kind().isCollection()) {
            write(actor, cmd, NO_ITEM);
            return;
        }
        int growth = dice.of(20, 50, 50, 80);
        for (int i = dice.oneIn(25) ? dice.between(10, 80) : dice.of(1, 1, 2); i > 0; i--) {
            int size = actor.live.items(cmd).rows().size();
            if (size > 0 && dice.oneIn(3)) {
                editItem(actor, cmd);
            } else if (size == 0 || (size < cmd.max() && dice.percent(growth))) {
                long item = game.addItem(actor, cmd);
                if (dice.percent(70)) {
                    write(actor, dice.pick(cmd.items().cmds()), item);
                }
            } else {
                game.removeItem(actor, cmd, anyItem(actor, cmd));
            }
        }
    }

    /** Replaces a collection's oldest items, which soon outgrows what the engine remembers of removals. */
    void churn(Actor actor) {
        for (Cmd cmd : actor.live.cmds()) {
            for (int i = cmd.kind() == Kind.KEYED && actor.isWritable(cmd) ? dice.between(3, 12) : 0; i > 0; i--) {
                NavigableMap<Long, Row> rows = actor.live.items(cmd).rows();
                if (rows.size() >= Math.min(cmd.max(), 8)) {
                    game.removeItem(actor, cmd, rows.firstKey());
                }
                game.addItem(actor, cmd);
            }
        }
    }

    /** Changes a value of some item, if there is one. */
    void editItem(Actor actor, Cmd collection) {
        if (!actor.live.items(collection).rows().isEmpty()) {
            write(actor, dice.pick(collection.items().cmds()), anyItem(actor, collection));
        }
    }

    void putRow(Actor actor) {
        game.putRow(
                actor,
                Row.of(
                        actor.layout.shape(),
                        cmd -> cmd.kind().isScalar() && actor.isWritable(cmd) && dice.oneIn(2)
                                ? values.next(actor, cmd, NO_ITEM)
                                : actor.live.get(cmd)));
    }

    /** Moves each whole number at a steady rate of its own, as a body in flight does, and each float a little. */
    void drift(Actor actor) {

        for (Cmd cmd : actor.live.cmds()) {
            if (cmd.kind().isWhole()
                    && actor.isWritable(cmd)
                    && (!game.setup.crowded() || (cmd.name().equals(Schemas.COUNT) && dice.oneIn(3)))) {
                long step = (actor.birth + cmd.id()) % 7 - 3 + (dice.oneIn(8) ? 1 : 0);
                game.write(actor, cmd, NO_ITEM, new Value.Bits(Values.moved(cmd, actor.live.bits(cmd), step)));
            } else if (cmd.kind() == Kind.FLOAT && actor.isWritable(cmd) && !dice.oneIn(16)) {
                float next = Float.intBitsToFloat((int) actor.live.bits(cmd)) + dice.of(-1, 1) / 4f;
                boolean onMap = Math.abs(next) <= Values.MAP_RADIUS;
                game.write(actor, cmd, NO_ITEM, new Value.Bits(Float.floatToRawIntBits(onMap ? next : 0)));
            }
        }
    }

    /** Gives a leaf a value that it had before. A keyed collection must have the items that it had then. */
    void restore(Actor actor, Cmd cmd, Value value) {
        if (!(value instanceof Value.Items items)) {
            game.write(actor, cmd, NO_ITEM, value);
            return;
        }
        for (int size = actor.live.items(cmd).rows().size(); size > items.rows().size(); size--) {
            game.removeItem(actor, cmd, size - 1L);
        }
        for (int size = actor.live.items(cmd).rows().size(); size < items.rows().size(); size++) {
            game.addItem(actor, cmd);
        }
        items.rows().forEach((item, row) -> {
            for (Cmd leaf : row.cmds()) {
                if (!row.get(leaf).equals(actor.live.get(leaf, item))) {
                    game.write(actor, leaf, item, row.get(leaf));
                }
            }
        });
    }

    private void write(Actor actor, Cmd cmd, long item) {
        game.write(actor, cmd, item, values.next(actor, cmd, item));
    }

    private long anyItem(Actor actor, Cmd collection) {
        return dice.pick(List.copyOf(actor.live.items(collection).rows().keySet()));
    }
}
