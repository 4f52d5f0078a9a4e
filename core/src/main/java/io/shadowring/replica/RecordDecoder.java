package io.shadowring.replica;

import io.shadowring.Receipt;
import io.shadowring.layout.Cmd;
import io.shadowring.offheap.BitReader;
import io.shadowring.offheap.LongList;
import io.shadowring.offheap.Memory;
import io.shadowring.offheap.Pool;
import io.shadowring.offheap.Prefetch;
import io.shadowring.wire.Differences;
import io.shadowring.wire.Handles;
import io.shadowring.wire.LayoutFormat;
import io.shadowring.wire.RecordPrefix;
import io.shadowring.wire.RowCodec;
import io.shadowring.wire.RowFormat;

/** Checks a state body and turns it into {@link Steps}, changing nothing else. The server's RecordEncoder writes it. */
final class RecordDecoder {
    private final Actors actors;
    private final Steps steps;
    private final RecordPrefix prefix = new RecordPrefix();
    private final RowCodec rows;
    private final Differences differences;
    private final MoveDecoder moves;
    private final ItemDecoder items;
    private final long[] mask = new long[LayoutFormat.MAX_WORDS];
    /** Addresses that checking and applying the steps will need. */
    private final LongList ahead;

    private final Prefetch prefetch = new Prefetch();
    private long tick;
    private int span;

    RecordDecoder(Pool pool, Actors actors, Steps steps, int mostCmds) {
        ahead = new LongList(pool);
        this.actors = actors;
        this.steps = steps;
        rows = new RowCodec(mostCmds);
        differences = new Differences(mostCmds);
        moves = new MoveDecoder(actors.formats, steps, ahead);
        items = new ItemDecoder(steps, rows);
    }

    /** {@link Receipt#STALE} means that a record needs something which the replica does not hold. */
    Receipt decode(BitReader in, long bodyTick) {
        tick = bodyTick;
        steps.clear();
        Receipt receipt = read(in);
        prefetch.readAll(ahead);
        // A move for another tenant may have been misread, so this comes before any other verdict.
        return checkMoves() ? receipt : Receipt.STALE;
    }

    private Receipt read(BitReader in) {
        prefix.restart();
        int lag = (int) in.get(RecordPrefix.LAG_BITS);
        span = (int) in.get(Byte.SIZE - RecordPrefix.LAG_BITS);
        for (long left = in.get(Short.SIZE); left > 0 && !in.failed(); left--) {
            prefix.read(in, lag);
            long entry = actors.nextEntry(prefix.slot());
            if (prefix.kind() <= RecordPrefix.REPAIR) {
                if (Actors.row(entry) == 0
                        || !(moves.read(in, entry)
                                || update(in, actors.formats[Actors.layout(entry)], Actors.row(entry)))) {
                    return in.failed() ? Receipt.MALFORMED : Receipt.STALE;
                }
            } else if (prefix.kind() == RecordPrefix.FULL) {
                full(in, entry);
            } else {
                removal(in, entry);
            }
            if (!steps.isWithinLimit()) {
                return Receipt.NO_ROOM;
            }
        }
        return in.finished() ? Receipt.ACCEPTED : Receipt.MALFORMED;
    }

    private void removal(BitReader in, long entry) {
        long row = Actors.row(entry);
        boolean left = prefix.kind() == RecordPrefix.LEFT;
        if (left) {
            short generation = (short) in.get(RecordPrefix.LEFT_GENERATION_BITS);
            left = row == 0 || generation == (short) Handles.generation(Actors.handle(row));
        }
        if (tick > Actors.knownAt(entry)) {
            steps.addRemoval(left ? Steps.LEFT : Steps.DESTROYED, prefix.slot(), row);
        }
    }

    /** Moves are read without a look at their rows, which say whether they are late. */
    private boolean checkMoves() {
        for (long step = steps.first(), end = steps.end(); step < end; step = Steps.next(step)) {
            if (Steps.isMove(step) && tick <= Actors.tick(Steps.target(step))) {
                if (tick < Actors.since(Steps.target(step))) {
                    return false;
                }
                Steps.setLate(step);
            }
        }
        return true;
    }

    private boolean update(BitReader in, LayoutFormat format, long row) {
        prefetch.keep(Memory.getLong(Actors.baselines(row, format)));
        if (tick < Actors.since(row)) {
            return false;
        }
        RowFormat shape = format.row;
        boolean shown = tick > Actors.tick(row);
        long start = steps.size();
        long step = steps.add(shown ? Steps.CHANGE : Steps.LATE, 0, row, format.index, shape);
        for (int word = 0; word < shape.words; word++) {
            mask[word] = 0;
        }
        int groups = RowCodec.readGroups(in, shape);
        boolean wholes = (groups & RowCodec.WHOLES) != 0;
        boolean relative = wholes && prefix.lag() > 0;
        if (wholes && !relative && !shown && !startFromHeld(format, row, step)) {
            return false;
        }
        rows.readAbsolute(in, shape, Steps.row(step), mask, relative ? groups & RowCodec.OTHERS : groups);
        if (wholes) {
            if (relative && !readDifferences(in, format, row, step)) {
                return false;
            }
            Steps.setHasWholes(step);
            Baselines.listAhead(Actors.baselines(row, format), shape.cellBytes, ahead);
        }
        Steps.setMask(step, mask);
        if (shape.collections.length > 0) {
            readCollections(in, format, shown ? row : ItemDecoder.UNKNOWN, false);
        }
        if (!shown && (!wholes || tick == Actors.tick(row))) {
            steps.truncate(start);
        }
        return true;
    }

    /** An ack promises a baseline, and a late record's absolute values give one only on top of the state before it. */
    private boolean startFromHeld(LayoutFormat format, long row, long step) {
        long held = Actors.asOf(row, format, tick);
        if (held != 0) {
            Memory.copy(held, Steps.row(step), format.row.cellBytes);
        }
        return held != 0;
    }

    private boolean readDifferences(BitReader in, LayoutFormat format, long row, long step) {
        long baseline = tick - prefix.lag();
        boolean predicted = Differences.readPredicted(in);
        long oldest = predicted ? baseline - span : baseline;
        if (tick - oldest > Differences.DEPTH || (predicted && (span == 0 || prefix.kind() != RecordPrefix.UPDATE))) {
            in.fail();
        }
        long earlier = in.failed() ? 0 : Actors.asOf(row, format, oldest);
        if (earlier == 0) {
            return false;
        }
        RowFormat shape = format.row;

        long base = predicted ? Actors.asOf(row, format, baseline) : earlier;

        differences.from(base, prefix.lag(), predicted ? earlier : 0, span).read(in, shape, Steps.row(step));
        for (int word = 0; word < shape.words; word++) {
            mask[word] |= shape.wholeMask[word];
        }
        return true;
    }

    private void full(BitReader in, long entry) {
        int index = LayoutFormat.readIndex(in, actors.formats.length);
        long generation = in.getSized();
        long handle = Handles.of(prefix.slot(), (int) generation);
        long row = Actors.row(entry);
        boolean known = row != 0 && Actors.handle(row) == handle;
        if (in.failed() || generation == 0 || generation >>> 32 != 0 || (known && actors.format(row).index != index)) {
            in.fail();
            return;
        }
        LayoutFormat format = actors.formats[index];
        RowFormat shape = format.row;
        boolean shown = tick > Actors.knownAt(entry);
        boolean kept = shown || (known && tick > actors.floor(entry) && tick < Actors.tick(row));
        long start = steps.size();
        if (shown && row != 0 && !known) {
            steps.addRemoval(Steps.REPLACED, prefix.slot(), row);
        }
        long step = steps.add(
                !shown ? Steps.LATE : known ? Steps.CHANGE : Steps.SPAWN, handle, known ? row : 0, index, shape);
        shape.reset(Steps.row(step));
        for (int word = 0; word < shape.words; word++) {
            mask[word] = 0;
        }
        rows.readAbsolute(in, shape, Steps.row(step), mask, RowCodec.readGroups(in, shape));
        Steps.setMask(step, known ? shape.allMask : mask);
        if (RowCodec.hasWholes(shape, shape.allMask)) {
            Steps.setHasWholes(step);
        }
        readCollections(in, format, !shown ? ItemDecoder.UNKNOWN : known ? row : shape.defaults, true);
        if (!kept) {
            steps.truncate(start);
        }
    }

    private void readCollections(BitReader in, LayoutFormat format, long row, boolean full) {
        for (Cmd collection : format.row.collections) {
            if (RowFormat.has(mask, collection)) {
                items.read(in, collection, format.items(collection), row);
            } else if (full) {
                items.clear(collection, format.items(collection), row);
            }
        }
    }
}
