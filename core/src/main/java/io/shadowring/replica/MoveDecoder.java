package io.shadowring.replica;

import io.shadowring.offheap.BitReader;
import io.shadowring.offheap.LongList;
import io.shadowring.wire.LayoutFormat;
import io.shadowring.wire.RowCodec;
import io.shadowring.wire.RowFormat;

/**
 * Reads <em>moves</em>, the records of nothing but floats. Neighbours mostly move alike, so it keeps the last move's form: the
 * processor can then guess where a record ends, and go on to the next without waiting to learn the actor's layout.
 */
final class MoveDecoder {
    private final LayoutFormat[] formats;
    private final Steps steps;
    private final LongList ahead;
    private int layout = -1;
    private int rowBytes;
    private long cells;
    private int lastOffset;
    private long start;
    private int startBits;

    MoveDecoder(LayoutFormat[] formats, Steps steps, LongList ahead) {
        this.ahead = ahead;
        this.formats = formats;
        this.steps = steps;
    }

    /** Adds a step for the move of an entry's tenant; or if that is not what comes next, reads nothing and returns false. */
    boolean read(BitReader in, long entry) {
        long bits = in.peek();
        if ((Actors.layout(entry) != layout || (bits & ((1L << startBits) - 1)) != start)
                && !learn(Actors.layout(entry), bits)) {
            return false;
        }
        ahead.add(Actors.row(entry));
        if (lastOffset >= Actors.NEAR_BYTES) {
            ahead.add(Actors.row(entry) + lastOffset);
        }
        in.seek(in.position() + startBits);
        in.getInts(steps.addMove(Actors.row(entry), layout, rowBytes, cells), cells);
        return true;
    }

    private boolean learn(int newLayout, long bits) {
        RowFormat format = formats[newLayout].row;
        long found = RowCodec.floatsCells(format, bits);
        if (found != 0) {
            layout = newLayout;
            rowBytes = format.rowBytes;
            cells = found;
            lastOffset = Float.BYTES * (63 - Long.numberOfLeadingZeros(found));
            startBits = format.floatsStartBits;
            start = bits & ((1L << startBits) - 1);
        }
        return found != 0;
    }
}
