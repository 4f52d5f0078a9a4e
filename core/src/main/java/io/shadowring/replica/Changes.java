package io.shadowring.replica;

import io.shadowring.layout.ActorReader;
import io.shadowring.layout.Cmd;
import io.shadowring.layout.Property;
import io.shadowring.layout.RepLayout;
import io.shadowring.wire.LayoutFormat;
import io.shadowring.wire.Misuse;
import io.shadowring.wire.RowFormat;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What an update did to one actor, and in an item's callback, to that item. A replica reuses one instance, so it is
 * valid only during the callback that it is passed to.
 */
public final class Changes {
    private final Actors actors;
    private final Steps steps;
    private final ActorReader previous = new Previous();
    private long tick;
    private long actorStep;
    private long itemStep;

    Changes(Actors actors, Steps steps) {
        this.actors = actors;
        this.steps = steps;
    }

    /** The server tick that the actor's values are now those of. */
    public long tick() {
        step();
        return tick;
    }

    /** The actor's layout. */
    public RepLayout layout() {
        return format().layout;
    }

    /** Whether any leaf of a property is different. False for a property of another layout. */
    public boolean contains(Property property) {
        List<Cmd> cmds = property.cmds();
        for (int i = 0; i < cmds.size(); i++) {
            if (contains(cmds.get(i))) {
                return true;
            }
        }
        return false;
    }

    /** Whether a leaf is different. A collection is if any of its items is; a leaf of an item, in its item's callback. */
    public boolean contains(Cmd cmd) {
        Cmd collection = cmd.collection();
        if (cmd.layoutId() != layout().id()) {
            return false;
        }
        if (collection == null) {
            return Steps.has(actorStep, cmd.cell());
        }
        return itemStep != 0 && Steps.type(itemStep) == collection.id() && Steps.has(itemStep, cmd.cell());
    }

    /** The next different leaf of the actor, or in an item's callback, of the item. Null starts and ends the walk. */
    public @Nullable Cmd next(@Nullable Cmd after) {
        long step = itemStep == 0 ? step() : itemStep;
        RowFormat row =
                itemStep == 0 ? format().row : format().items(layout().cmds().get(Steps.type(itemStep)));
        int from = after == null ? 0 : after.cell() + 1;
        long ahead = -1L << from;
        for (int word = from >>> 6; word < Steps.words(step); word++, ahead = -1L) {
            long cells = Steps.mask(step, word) & ahead;
            if (cells != 0) {
                return row.cmdAtCell[word << 6 | Long.numberOfTrailingZeros(cells)];
            }
        }
        return null;
    }

    /**
     * The actor's values before this update, to pass to a property: {@code health.get(changes.previous(), actor)}. It has
     * the old values of changed and removed items, but no old size or order of a collection that changed.
     */
    public ActorReader previous() {
        return previous;
    }

    void point(long newTick, long newActorStep, long newItemStep) {
        tick = newTick;
        actorStep = newActorStep;
        itemStep = newItemStep;
    }

    private long step() {
        if (actorStep == 0) {
            throw new IllegalStateException("changes are valid only during their callback");
        }
        return actorStep;
    }

    private LayoutFormat format() {
        return actors.format(Steps.target(step()));
    }

    private final class Previous extends ActorReader {
        @Override
        public boolean exists(long actor) {
            return Actors.handle(Steps.target(step())) == actor || actors.find(actor) != 0;
        }

        @Override
        protected long locate(Cmd cmd, long actor, long item) {
            long row = Steps.target(step());
            if (Actors.handle(row) != actor) {
                throw Misuse.noActor(actor, "changes of this callback");
            }
            Misuse.requireLayout(cmd, layout());
            Cmd collection = cmd.collection();
            long step = collection != null ? stepOf(collection, item) : item == NO_ITEM ? actorStep : 0;
            if (step == 0 || !Steps.has(step, cmd.cell())) {
                return Misuse.rowOf(cmd, row, item) + cmd.offset();
            }
            if (cmd.kind().isCollection()) {
                throw new IllegalArgumentException(
                        "a changed collection has no previous size or order; use its item callbacks: property="
                                + cmd.name());
            }
            return Steps.row(step) + cmd.offset();
        }

        private long stepOf(Cmd collection, long item) {
            if (itemStep != 0 && isOf(itemStep, collection, item)) {
                return itemStep;
            }
            for (long step = Steps.next(actorStep); step < steps.end() && Steps.isItem(step); step = Steps.next(step)) {
                if (isOf(step, collection, item)) {
                    return step;
                }
            }
            return 0;
        }

        private static boolean isOf(long step, Cmd collection, long item) {
            return Steps.type(step) == collection.id() && Steps.id(step) == item;
        }
    }
}
