package io.shadowring.event;

import io.shadowring.layout.ActorReader;
import io.shadowring.layout.Cmd;
import io.shadowring.layout.EventType;
import io.shadowring.layout.EventType.Direction;
import io.shadowring.layout.Payload;
import io.shadowring.offheap.BitWriter;
import io.shadowring.offheap.Pool;
import io.shadowring.wire.Misuse;
import org.jspecify.annotations.Nullable;

/** The payloads that a world or a replica lends to game code, one for each event type. The game's thread owns it. */
public final class Payloads {
    private final EventCodec codec;
    private final ActorReader host;
    private final Direction outgoing;
    private final Row[] rows;
    private final BitWriter encoded;
    /** Incoming payloads share one row, which holds this one's values. */
    private @Nullable Row arrived;

    private boolean closed;

    public Payloads(EventCodec codec, Pool pool, ActorReader host, Direction outgoing) {
        this.codec = codec;
        this.host = host;
        this.outgoing = outgoing;
        encoded = new BitWriter(pool);
        rows = new Row[codec.schema().events().size()];
        for (int i = 0; i < rows.length; i++) {
            EventType type = codec.schema().events().get(i);
            long address = type.direction() == outgoing ? pool.allocate(codec.format(i).rowBytes) : codec.decoded();
            rows[i] = new Row(type, i, address);
        }
    }

    /** The payload of an outgoing type, reset to its defaults. */
    public Payload start(EventType type) {
        Row row = outgoing(type);
        codec.format(row.index).reset(row.address);
        return row;
    }

    /** Encodes a payload from {@link #start}. The result holds until the next call. */
    public BitWriter encode(Payload payload) {
        Row row = outgoing(payload.type());
        if (!row.equals(payload)) {
            throw new IllegalArgumentException(
                    "the payload is from another world or replica: event=" + row.type.name());
        }
        encoded.rewind(0);
        codec.encode(encoded, row.index, row.address);
        return encoded;
    }

    /** The payload of an event in an inbox. */
    public Payload decode(long event) {
        arrived = rows[codec.decode(EventRing.bytes(event), EventRing.length(event))];
        return arrived;
    }

    /** The payload of an incoming type, reset to its defaults. */
    public Payload startIncoming(EventType type) {
        Row row = rows[codec.schema().indexOf(type)];
        if (type.direction() == outgoing) {
            throw new IllegalArgumentException("this side cannot receive it: event=" + type);
        }
        codec.format(row.index).reset(row.address);
        arrived = row;
        return row;
    }

    public void close() {
        closed = true;
    }

    private Row outgoing(EventType type) {
        Row row = rows[codec.schema().indexOf(type)];
        if (type.direction() != outgoing) {
            throw new IllegalArgumentException("this side cannot send it: event=" + type);
        }
        return row;
    }

    private final class Row extends Payload {
        private final EventType type;
        private final int index;
        private final long address;

        Row(EventType type, int index, long address) {
            this.type = type;
            this.index = index;
            this.address = address;
        }

        @Override
        public EventType type() {
            return type;
        }

        @Override
        public boolean exists(long actor) {
            return host.exists(actor);
        }

        @Override
        protected long locate(Cmd cmd, long actor, long item) {
            if (closed) {
                throw Misuse.closed("owner of this payload");
            }
            if (type.direction() != outgoing && !equals(arrived)) {
                throw new IllegalStateException(
                        "the payload was kept, and a later event has replaced it: event=" + type.name());
            }
            Misuse.requireLayout(cmd, type.payload());
            return Misuse.rowOf(cmd, address, item) + cmd.offset();
        }

        @Override
        protected long edit(Cmd cmd, long actor, long item) {
            return locate(cmd, actor, item);
        }
    }
}
