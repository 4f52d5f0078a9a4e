package io.shadowring.server;

import io.shadowring.layout.Cmd;
import io.shadowring.layout.RepLayout;
import io.shadowring.layout.Schema;
import io.shadowring.send.RecordMeter;
import io.shadowring.wire.Misuse;

/**
 * What a sender's records cost by layout and property, over all its connections and resends. The thread of the
 * {@link Sender} that fills it owns it. Packet headers, slots, removals and events are not in it.
 */
public final class ByteProfile {
    final RecordMeter meter = new RecordMeter() {
        private int layout;

        @Override
        public void onRecord(int layoutIndex, long bits) {
            layout = layoutIndex;
            records[layout]++;
            recordBits[layout] += bits;
        }

        @Override
        public void onValue(Cmd cmd, long bits) {
            // A slot that changes hands while it is measured can report another layout's cmd.
            if (cmd.layoutId() == schema.layouts().get(layout).id()) {
                valueBits[layout][cmd.id()] += bits;
            }
        }
    };

    private final Schema schema;
    private final long[] records;
    private final long[] recordBits;
    private final long[][] valueBits;

    ByteProfile(Schema schema) {
        this.schema = schema;
        records = new long[schema.layouts().size()];
        recordBits = new long[records.length];
        valueBits = schema.layouts().stream()
                .map(layout -> new long[layout.cmds().size()])
                .toArray(long[][]::new);
    }

    public long records(RepLayout layout) {
        return records[schema.indexOf(layout)];
    }

    /** The bytes of a layout's records: its values, and the masks and item ids that go with them. */
    public double bytes(RepLayout layout) {
        return recordBits[schema.indexOf(layout)] / (double) Byte.SIZE;
    }

    /** The bytes of one leaf's values. */
    public double bytes(RepLayout layout, Cmd cmd) {
        Misuse.requireLayout(cmd, layout);
        return valueBits[schema.indexOf(layout)][cmd.id()] / (double) Byte.SIZE;
    }
}
