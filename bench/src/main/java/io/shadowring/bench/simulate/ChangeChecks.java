package io.shadowring.bench.simulate;

import io.shadowring.layout.Cmd;
import io.shadowring.layout.Parent;
import io.shadowring.replica.Changes;

/** Checks the {@link Changes} of a callback against the values before and after. */
final class ChangeChecks {
    private ChangeChecks() {}

    /** The changed set must be exactly the leaves that differ, by both ways of asking. */
    static void requireChangedSet(Changes changes, long actor, Row before, Row after) {
        Cmd walked = changes.next(null);
        for (Cmd cmd : after.cmds()) {
            boolean differs = !before.get(cmd).equals(after.get(cmd));
            Check.CALLBACKS.require(
                    changes.contains(cmd) == differs && cmd.equals(walked) == differs,
                    () -> Actor.name(actor) + " " + cmd.name() + " went from " + before.get(cmd) + " to "
                            + after.get(cmd) + ", and the changed set disagrees");
            walked = differs ? changes.next(walked) : walked;
        }
        for (Parent parent : changes.layout().parents()) {
            Check.CALLBACKS.require(
                    changes.contains(parent) == parent.cmds().stream().anyMatch(changes::contains),
                    () -> Actor.name(actor) + " " + parent + " and its leaves disagree on whether it changed");
        }
        Check.CALLBACKS.require(walked == null, () -> Actor.name(actor) + " has a change to no leaf of its own");
    }

    /** The previous values must be those before, down to the items that were there. */
    static void requirePrevious(Changes changes, long actor, long item, Row before) {
        for (Cmd cmd : before.cmds()) {
            if (cmd.kind().isCollection()) {
                before.items(cmd).rows().forEach((id, row) -> requirePrevious(changes, actor, id, row));
            } else {
                Value previous = Value.read(changes.previous(), cmd, actor, item);
                Check.CALLBACKS.require(
                        previous.equals(before.get(cmd)),
                        () -> Actor.name(actor) + " " + cmd.name() + " was " + before.get(cmd)
                                + ", but its previous value is " + previous);
            }
        }
    }
}
