package io.shadowring.replica;

import io.shadowring.Receipt;
import io.shadowring.layout.Cmd;
import io.shadowring.offheap.BitReader;
import io.shadowring.wire.Baselines;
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
    private final ItemDecoder items;
    private final long[] mask = new long[LayoutFormat.MAX_WORDS];
    private long tick;
    private int span;

    RecordDecoder(Actors actors, Steps steps, int mostCmds) {
        this.actors = actors;
        this.steps = steps;
        rows = new RowCodec(mostCmds);
        differences = new Differences(mostCmds);
        items = new ItemDecoder(steps, rows);
    }

    /** {@link Receipt#STALE} means that a record needs something which the replica does not hold. */
    Receipt decode(BitReader in, long bodyTick) {
        tick = bodyTick;
        steps.clear();
        prefix.restart();
        int lag = (int) in.get(RecordPrefix.LAG_BITS);
        span = (int) in.get(Byte.SIZE - RecordPrefix.LAG_BITS);
        for (long left = in.get(Short.SIZE); left > 0 && !in.failed(); left--) {
            prefix.read(in, lag);
            long entry = actors.entry(prefix.slot());
            if (prefix.kind() <= RecordPrefix.REPAIR) {
                if (!update(in, entry)) {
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

    private boolean update(BitReader in, long entry) {
        long row = Actors.row(entry);
        if (row == 0 || tick < Actors.since(row)) {
            return false;
        }
        LayoutFormat format = actors.format(row);
        RowFormat shape = format.row;
        boolean shown = tick > Actors.tick(row);
        long start = steps.size();
        long step = steps.add(shown ? Steps.CHANGE : Steps.LATE, Actors.handle(row), row, format.index, shape);
        long floats = RowCodec.readFloats(in, shape, Steps.row(step));
        if (floats == 0) {
            return readAny(in, format, row, step, start);
        }
        Steps.setMask(step, 0, floats);
        steps.truncate(shown ? steps.size() : start);
        return true;
    }

    private boolean readAny(BitReader in, LayoutFormat format, long row, long step, long start) {
        RowFormat shape = format.row;
        boolean shown = Steps.kind(step) == Steps.CHANGE;
        for (int word = 0; word < shape.words; word++) {
            mask[word] = 0;
        }
        int groups = RowCodec.readGroups(in, shape);
        boolean wholes = (groups & RowCodec.WHOLES) != 0;
        boolean relative = wholes && prefix.lag() > 0;
        rows.readAbsolute(in, shape, Steps.row(step), mask, relative ? groups & RowCodec.OTHERS : groups);
        if (wholes) {
            // An ack promises a baseline, and absolute values give one only on top of an older state.
            if (relative ? !readDifferences(in, format, row, step) : !shown) {
                return false;
            }
            Steps.setHasWholes(step);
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

    private boolean readDifferences(BitReader in, LayoutFormat format, long row, long step) {
        long baseline = tick - prefix.lag();
        boolean predicted = Differences.readPredicted(in);
        long oldest = predicted ? baseline - span : baseline;
        long history = Actors.baselines(row, format);
        if (tick - oldest > Baselines.DEPTH || (predicted && (span == 0 || prefix.kind() != RecordPrefix.UPDATE))) {
            in.fail();
        }
        if (in.failed() || oldest < Actors.since(row) || !Baselines.reaches(history, oldest)) {
            return false;
        }
        RowFormat shape = format.row;
        long block = Baselines.block(history);
        int extent = Baselines.extent(history);
        long base = Baselines.asOf(block, extent, shape.cellBytes, baseline, row);
        long prior = predicted ? Baselines.asOf(block, extent, shape.cellBytes, oldest, row) : 0;
        differences.from(base, prefix.lag(), prior, span).read(in, shape, Steps.row(step));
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
        boolean kept = shown || (known && tick > Actors.floor(entry) && tick < Actors.tick(row));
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
