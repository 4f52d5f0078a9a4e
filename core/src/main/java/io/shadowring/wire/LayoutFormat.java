package io.shadowring.wire;

import io.shadowring.layout.Cmd;
import io.shadowring.layout.RepLayout;
import io.shadowring.layout.Schema;
import io.shadowring.offheap.BitReader;
import io.shadowring.offheap.BitWriter;
import io.shadowring.offheap.Pool;
import java.util.List;

/** The row formats of one layout, and the start of its full records. Immutable, so any thread may use it. */
public final class LayoutFormat {
    /** No mask is longer, since a cmd takes at most two cells, padding included. */
    public static final int MAX_WORDS = 2 * RepLayout.MAX_CMDS / Long.SIZE;

    public final RepLayout layout;
    /** The layout's index in its schema. */
    public final int index;

    public final RowFormat row;

    private final RowFormat[] itemsById;

    private LayoutFormat(RepLayout layout, int index, Pool pool) {
        this.layout = layout;
        this.index = index;
        row = new RowFormat(layout.shape(), pool);
        itemsById = new RowFormat[layout.cmds().size()];
        for (Cmd collection : row.collections) {
            itemsById[collection.id()] = new RowFormat(collection.items(), pool);
        }
    }

    public static LayoutFormat[] compile(Schema schema, Pool pool) {
        List<RepLayout> layouts = schema.layouts();
        LayoutFormat[] formats = new LayoutFormat[layouts.size()];
        for (int i = 0; i < formats.length; i++) {
            formats[i] = new LayoutFormat(layouts.get(i), i, pool);
        }
        return formats;
    }

    /** The most cmds in any layout of a schema. */
    public static int mostCmds(Schema schema) {
        return schema.layouts().stream()
                .mapToInt(layout -> layout.cmds().size())
                .max()
                .orElse(0);
    }

    public RowFormat items(Cmd collection) {
        return itemsById[collection.id()];
    }

    /** Writes the index of a layout or an event type, among {@code count} of them. */
    public static void writeIndex(BitWriter out, int index, int count) {
        out.put(index, indexBits(count));
    }

    /** Reads such an index, failing and returning -1 if there is no such type. */
    public static int readIndex(BitReader in, int count) {
        int index = (int) in.get(indexBits(count));
        if (index >= count) {
            in.fail();
            return -1;
        }
        return index;
    }

    private static int indexBits(int count) {
        return 32 - Integer.numberOfLeadingZeros(Math.max(0, count - 1));
    }
}
