package io.shadowring.event;

import io.shadowring.layout.Cmd;
import io.shadowring.layout.EventType;
import io.shadowring.layout.EventType.Direction;
import io.shadowring.layout.Schema;
import io.shadowring.offheap.BitReader;
import io.shadowring.offheap.BitWriter;
import io.shadowring.offheap.Pool;
import io.shadowring.wire.LayoutFormat;
import io.shadowring.wire.RowCodec;
import io.shadowring.wire.RowFormat;

/** An event's type and payload as bytes. One thread at a time owns an instance. */
public final class EventCodec {
    /** The most that a packet spends before the bytes of its first event. */
    private static final int PACKET_OVERHEAD = 112;

    private final Schema schema;
    private final RowFormat[] formats;
    private final RowCodec rows = new RowCodec(EventType.MAX_PAYLOAD_BYTES / Integer.BYTES);
    private final BitReader in = new BitReader();
    private final long decoded;

    public EventCodec(Schema schema, Pool pool) {
        this(
                schema,
                schema.events().stream()
                        .map(type -> new RowFormat(type.payload().shape(), pool))
                        .toArray(RowFormat[]::new),
                pool);
    }

    private EventCodec(Schema schema, RowFormat[] formats, Pool pool) {
        this.schema = schema;
        this.formats = formats;
        decoded = pool.allocate(EventType.MAX_PAYLOAD_BYTES);
    }

    /** Another codec for the same schema, for another thread. */
    public EventCodec fork(Pool pool) {
        return new EventCodec(schema, formats, pool);
    }

    /** Checks that any event going one way fits in a packet. */
    public static void requireFit(Schema schema, Direction direction, int packetSize) {
        for (EventType type : schema.events()) {
            if (type.direction() == direction && mostBytes(type) + PACKET_OVERHEAD > packetSize) {
                throw new IllegalArgumentException("an event must fit in a packet: event=" + type.name() + " needs="
                        + (mostBytes(type) + PACKET_OVERHEAD) + " packetSize=" + packetSize);
            }
        }
    }

    /** No event going one way is longer; 0 if none does. */
    int mostBytes(Direction direction) {
        return schema.events().stream()
                .filter(type -> type.direction() == direction)
                .mapToInt(EventCodec::mostBytes)
                .max()
                .orElse(0);
    }

    Schema schema() {
        return schema;
    }

    RowFormat format(int index) {
        return formats[index];
    }

    /** The row that {@link #decode} fills. */
    long decoded() {
        return decoded;
    }

    void encode(BitWriter out, int index, long row) {
        LayoutFormat.writeIndex(out, index, formats.length);
        rows.writeWhole(out, formats[index], row);
    }

    /** Returns the index of the event's type, or -1 if the bytes are no event. */
    int decode(long address, int length) {
        in.wrap(address, length);
        int index = LayoutFormat.readIndex(in, formats.length);
        if (index >= 0) {
            rows.readWhole(in, formats[index], decoded);
        }
        return in.finished() ? index : -1;
    }

    private static int mostBytes(EventType type) {
        int bytes = 8;
        for (Cmd cmd : type.payload().cmds()) {
            bytes += cmd.kind().isBytes() ? (int) cmd.max() + 4 : cmd.isWide() ? 12 : 7;
        }
        return bytes;
    }
}
