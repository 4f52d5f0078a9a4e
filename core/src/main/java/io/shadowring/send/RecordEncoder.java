package io.shadowring.send;

import io.shadowring.layout.Cmd;
import io.shadowring.offheap.BitWriter;
import io.shadowring.offheap.Pool;
import io.shadowring.offheap.RowTable;
import io.shadowring.store.ActorFormat;
import io.shadowring.store.BaselineWalk;
import io.shadowring.store.ChangelistRing;
import io.shadowring.store.Slots;
import io.shadowring.store.Store;
import io.shadowring.store.Union;
import io.shadowring.wire.Differences;
import io.shadowring.wire.LayoutFormat;
import io.shadowring.wire.RowCodec;
import io.shadowring.wire.RowFormat;
import org.jspecify.annotations.Nullable;

/** Writes one actor's record from its shadow. A sender owns it; the replica's RecordDecoder reads. */
final class RecordEncoder {
    /** Of the last record: whether it is full. */
    boolean full;
    /** Of the last record: whether it has whole numbers, whose form depends on the lag and the span. */
    boolean hasWholes;
    /** Of the last record: whether it has differences that predict nothing, and so suit any lag and any span within its range. */
    boolean still;
    /** Of the last record: the baselines from this one up to {@link #sameUntil} would give the same bits. */
    long sameFrom;

    long sameUntil;

    private final Store store;
    private final RowCodec rows;
    private final Differences differences;
    private final ItemEncoder items;
    private final BaselineWalk walk;
    private final Union union = new Union();
    private final long[] fullMask = new long[LayoutFormat.MAX_WORDS];

    private boolean metered;

    RecordEncoder(Store store, Pool pool) {
        this.store = store;
        int mostCmds = LayoutFormat.mostCmds(store.schema);
        walk = new BaselineWalk(store);
        rows = new RowCodec(mostCmds);
        differences = new Differences(mostCmds);
        items = new ItemEncoder(rows, pool);
    }

    void meter(@Nullable RecordMeter meter) {
        rows.meter(meter);
        metered = meter != null;
    }

    /**
     * Writes what an access may read of the actor's changes after a baseline. Returns false if a commit after
     * that of the basis is changing the actor, and then what was written is to be discarded.
     */
    boolean write(BitWriter out, long entry, int access, Basis basis) {
        still = false;
        long locator = Slots.locator(entry);
        long block = Slots.block(locator);
        ActorFormat format = store.formats[Slots.layout(locator)];
        long cells = metered ? 0 : format.moveAfter(entry, basis.baseline);
        if (cells == 0) {
            return writeAny(out, entry, format, block, access, basis);
        }
        // An actor that only moves needs neither its ring nor its baselines.
        full = false;
        hasWholes = false;
        sameFrom = ChangelistRing.onlyChangeSince(entry);
        sameUntil = ChangelistRing.headTick(entry);
        RowCodec.writeFloats(out, format.row, block + format.shadowOffset, cells);
        return Slots.validate(entry, basis.tick);
    }

    private boolean writeAny(BitWriter out, long entry, ActorFormat format, long block, int access, Basis basis) {
        long baseline = basis.baseline;
        long tick = basis.tick;
        long shadow = block + format.shadowOffset;
        long since = Slots.since(entry);
        long[] mask = union.mask;
        if (baseline < since) {
            sameFrom = Long.MIN_VALUE;
            sameUntil = since;
            mask = writeFull(out, entry, format, shadow, format.visible(access));
        } else {
            if (!union.merge(store.slots, format, access, entry, block, baseline, tick)) {
                return false;
            }
            sameFrom = union.sameFrom;
            sameUntil = union.sameUntil;
            if (union.reachedFirst) {
                // The first entry may name changes from before the client could see the actor, so send it the whole
                // history less what is at its default, which gives away only the present.
                union.merge(store.slots, format, access, entry, block, Cursors.NO_BASELINE, tick);
                onlyFor(baseline);
                mask = writeFull(out, entry, format, shadow, union.mask);
            } else if (!writeUpdate(
                    out, entry, format, block, access, basis, baseline - basis.span < since ? 0 : basis.span)) {
                return false;
            }
        }
        for (Cmd collection : format.row.collections) {
            if (RowFormat.has(mask, collection)) {
                long from = full ? Cursors.NO_BASELINE : onlyFor(baseline);
                if (!items.write(out, collection, format.wire.items(collection), entry, shadow, from, tick)) {
                    return false;
                }
            }
        }
        return Slots.validate(entry, tick);
    }

    private long[] writeFull(BitWriter out, long entry, ActorFormat format, long shadow, long[] candidates) {
        full = true;
        hasWholes = false;
        RowFormat row = format.row;
        row.differences(shadow, row.defaults, fullMask);
        for (Cmd collection : row.collections) {
            if (RowTable.size(shadow + collection.offset()) != 0) {
                RowFormat.add(fullMask, collection);
            }
        }
        for (int word = 0; word < row.words; word++) {
            fullMask[word] &= candidates[word];
        }
        LayoutFormat.writeIndex(out, format.wire.index, store.formats.length);
        out.putSized(Integer.toUnsignedLong(Slots.generation(entry)));
        rows.writeAbsolute(out, row, shadow, fullMask);
        return fullMask;
    }

    private boolean writeUpdate(
            BitWriter out, long entry, ActorFormat format, long block, int access, Basis basis, int span) {
        full = false;
        hasWholes = RowCodec.hasWholes(format.row, union.mask);
        long shadow = block + format.shadowOffset;
        if (!hasWholes || basis.lag == 0) {
            rows.writeAbsolute(out, format.row, shadow, union.mask);
            return true;
        }
        walk.start(entry, shadow);
        if (!walk.backTo(basis.baseline, basis.tick)) {
            return false;
        }
        long base = walk.cells;
        sameFrom = Math.max(sameFrom, walk.from());
        sameUntil = Math.min(sameUntil, walk.until);
        still = basis.baseline - basis.span >= sameFrom;
        if (!still) {
            onlyFor(basis.baseline);
            if (!walk.backTo(basis.baseline - span, basis.tick)) {
                return false;
            }
        }
        long prior = walk.cells == base ? 0 : walk.cells;
        rows.writeRelative(
                out,
                format.row,
                shadow,
                union.mask,
                format.visible(access),
                differences.from(base, basis.lag, prior, span));
        return store.baselines.validate(entry, basis.baseline - span, basis.tick);
    }

    private long onlyFor(long baseline) {
        still = false;
        sameFrom = baseline;
        sameUntil = baseline + 1;
        return baseline;
    }
}
