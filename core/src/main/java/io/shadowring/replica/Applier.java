package io.shadowring.replica;

import io.shadowring.layout.ActorReader;
import io.shadowring.layout.Cmd;
import io.shadowring.layout.Kind;
import io.shadowring.layout.Shape;
import io.shadowring.offheap.Memory;
import io.shadowring.offheap.Pool;
import io.shadowring.offheap.RowTable;
import io.shadowring.wire.LayoutFormat;
import io.shadowring.wire.RowFormat;
import io.shadowring.wire.ValueCodec;

/** Carries out the {@link Steps} of a packet that has been checked. Nothing here can refuse. */
final class Applier {
    private final Pool pool;
    private final Actors actors;
    private final References references;
    private boolean removed;

    Applier(Pool pool, Actors actors, References references) {
        this.pool = pool;
        this.actors = actors;
        this.references = references;
    }

    void apply(Steps steps, long tick) {
        removed = false;
        long actorStep = 0;
        for (long step = steps.first(), end = steps.end(); step < end; step = Steps.next(step)) {
            if (Steps.isMove(step)) {
                Actors.setTick(Steps.target(step), tick);
                Steps.setMask(step, 0, exchangeCells(Steps.row(step), Steps.target(step), 0, Steps.mask(step, 0)));
            } else if (Steps.kind(step) <= Steps.CHANGE) {
                show(step, tick);
                actorStep = step;
            } else if (Steps.kind(step) == Steps.LATE) {
                keepLate(step, tick);
            } else if (Steps.isItem(step)) {
                applyItem(step, actorStep);
            } else {
                remove(step, tick);
            }
        }
    }

    /** Frees the removed actors, whose last values the callbacks could read. */
    void finish(Steps steps) {
        for (long step = steps.first(); removed && step < steps.end(); step = Steps.next(step)) {
            if (Steps.isRemoval(step) && Steps.target(step) != 0) {
                actors.free(Steps.target(step));
            }
        }
    }

    private void show(long step, long tick) {
        LayoutFormat format = actors.formats[Steps.type(step)];
        long row = Steps.target(step);
        if (row == 0) {
            row = actors.add(Steps.id(step), format, tick);
            Steps.setTarget(step, row);
        } else if (Steps.hasWholes(step)) {
            Baselines.push(pool, Actors.baselines(row, format), format.row.cellBytes, tick, row);
        }
        Actors.setTick(row, tick);
        exchange(step, format.row, row, row, ActorReader.NO_ITEM);
    }

    private void keepLate(long step, long tick) {
        LayoutFormat format = actors.formats[Steps.type(step)];
        long row = Steps.target(step);
        if (Steps.hasWholes(step)) {
            long history = Actors.baselines(row, format);
            Baselines.insertLate(
                    pool, history, format.row.cellBytes, tick, Steps.row(step), Actors.since(row), Actors.tick(row));
        }
        Actors.setSince(row, Math.min(tick, Actors.since(row)));
    }

    private void remove(long step, long tick) {
        long row = Steps.target(step);
        if (row != 0) {
            references.dropActor(row, actors.format(row));
            removed = true;
        }
        // A new tenant proves only that the old one went after its last record.
        actors.vacate((int) Steps.id(step), Steps.kind(step) == Steps.REPLACED ? Actors.tick(row) : tick);
    }

    private void applyItem(long step, long actorStep) {
        LayoutFormat format = actors.formats[Steps.type(actorStep)];
        Cmd collection = format.layout.cmds().get(Steps.type(step));
        RowFormat items = format.items(collection);
        long holder = Steps.target(actorStep);
        long table = holder + collection.offset();
        int stride = items.shape.itemBytes();
        long id = Steps.id(step);
        long entry;
        if (Steps.kind(step) == Steps.ITEM_ADDED) {
            entry = RowTable.append(pool, table, stride, id);
            items.reset(entry + RowTable.ROW);
        } else {
            entry = RowTable.find(table, stride, id);
        }
        if (Steps.kind(step) == Steps.ITEM_REMOVED) {
            items.copyValues(entry + RowTable.ROW, Steps.row(step));
            references.dropRow(holder, items, entry + RowTable.ROW, id);
            RowTable.remove(pool, table, stride, entry);
        } else {
            exchange(step, items, entry + RowTable.ROW, holder, id);
        }
        if (Steps.kind(step) != Steps.ITEM_CHANGED || Steps.hasAny(step)) {
            int word = collection.cell() >>> 6;
            Steps.setMask(actorStep, word, Steps.mask(actorStep, word) | 1L << collection.cell());
        }
    }

    /** Gives a row the step's values and the step the row's, and leaves in its mask those that differed. */
    private void exchange(long step, RowFormat format, long row, long holder, long item) {
        long staged = Steps.row(step);
        for (int word = 0; word < format.words; word++) {
            long cells = Steps.mask(step, word);
            long differed = exchangeCells(staged, row, word, cells & format.narrowMask[word]);
            for (cells &= ~format.narrowMask[word]; cells != 0; cells &= cells - 1) {
                Cmd cmd = format.cmdAtCell[word << 6 | Long.numberOfTrailingZeros(cells)];
                if (cmd.isWide() ? exchangeWide(cmd, staged, row, holder, item) : exchangeBytes(cmd, staged, row)) {
                    differed |= cells & -cells;
                }
            }
            Steps.setMask(step, word, differed);
        }
    }

    private static long exchangeCells(long staged, long row, int word, long cells) {
        long differed = 0;
        for (long left = cells; left != 0; left &= left - 1) {
            long at = (long) Shape.CELL_BYTES * (word << 6 | Long.numberOfTrailingZeros(left));
            int now = Memory.getInt(staged + at);
            int before = Memory.getInt(row + at);
            Memory.putInt(row + at, now);
            Memory.putInt(staged + at, before);
            differed |= left & -left & -Integer.toUnsignedLong(now ^ before) >> 63;
        }
        return differed;
    }

    private boolean exchangeWide(Cmd cmd, long staged, long row, long holder, long item) {
        long now = ValueCodec.load(cmd, staged);
        long before = ValueCodec.load(cmd, row);
        ValueCodec.store(cmd, row, now);
        ValueCodec.store(cmd, staged, before);
        if (cmd.kind() == Kind.REFERENCE && now != before) {
            references.set(holder, cmd, item, now);
        }
        return now != before;
    }

    private static boolean exchangeBytes(Cmd cmd, long staged, long row) {
        if (!cmd.kind().isBytes() || ValueCodec.equal(cmd, staged, row)) {
            return false;
        }
        int longer = Math.max(ValueCodec.length(cmd, staged), ValueCodec.length(cmd, row));
        Memory.swap(staged + cmd.offset(), row + cmd.offset(), Integer.BYTES + longer);
        return true;
    }
}
