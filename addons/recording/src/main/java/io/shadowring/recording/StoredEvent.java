package io.shadowring.recording;

import static io.shadowring.layout.ActorReader.NO_ACTOR;
import static io.shadowring.layout.ActorReader.NO_ITEM;

import io.shadowring.layout.Cmd;
import io.shadowring.layout.EventType;
import io.shadowring.layout.Kind;
import io.shadowring.layout.Payload;
import io.shadowring.layout.Schema;
import io.shadowring.replica.Replica;
import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.nio.charset.CharsetDecoder;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Objects;
import org.agrona.MutableDirectBuffer;
import org.agrona.concurrent.UnsafeBuffer;
import org.jspecify.annotations.Nullable;

/**
 * An event as a file keeps it, and the reading of it into a replica's payload. Events are stored by value because their
 * packets count from the start of the connection, which a replica that starts at a keyframe has not seen.
 */
final class StoredEvent {
    private final UnsafeBuffer source = new UnsafeBuffer(0, 0);
    private final CharsetDecoder utf8 = StandardCharsets.UTF_8.newDecoder();
    private final CharBuffer text = CharBuffer.allocate(EventType.MAX_PAYLOAD_BYTES);
    private final Replica replica;
    private @Nullable Payload payload;
    private long actor;
    private long tick;

    StoredEvent(Replica replica) {
        this.replica = replica;
    }

    /** Returns the number of bytes written. */
    static int write(Schema schema, long actor, Payload event, long tick, MutableDirectBuffer out, int offset) {
        out.putInt(offset, schema.indexOf(event.type()));
        out.putLong(offset + Integer.BYTES, actor);
        out.putLong(offset + Integer.BYTES + Long.BYTES, tick);
        int at = offset + Integer.BYTES + 2 * Long.BYTES;
        List<Cmd> cmds = event.type().payload().cmds();
        for (int i = 0; i < cmds.size(); i++) {
            Cmd cmd = cmds.get(i);
            if (cmd.kind().isScalar()) {
                out.putLong(at, event.bits(cmd, NO_ACTOR, NO_ITEM));
                at += Long.BYTES;
            } else {
                int length = event.getBytes(cmd, NO_ACTOR, NO_ITEM, out, at + Integer.BYTES);
                out.putInt(at, length);
                at += Integer.BYTES + length;
            }
        }
        return at - offset;
    }

    /**
     * Reads all that remains of a buffer.
     *
     * @throws IllegalArgumentException or {@link java.nio.BufferUnderflowException} if that is not an event
     */
    void read(ByteBuffer in) {
        int index = in.getInt();
        List<EventType> types = replica.schema().events();
        if (index < 0 || index >= types.size() || types.get(index).direction() != EventType.Direction.TO_CLIENT) {
            throw new IllegalArgumentException("no such event to a client: index=" + index);
        }
        EventType type = types.get(index);
        Payload event = replica.startIncomingEvent(type);
        payload = event;
        actor = in.getLong();
        tick = in.getLong();
        source.wrap(in);
        List<Cmd> cmds = type.payload().cmds();
        for (int i = 0; i < cmds.size(); i++) {
            Cmd cmd = cmds.get(i);
            if (cmd.kind().isScalar()) {
                event.putBits(cmd, NO_ACTOR, NO_ITEM, in.getLong());
            } else if (cmd.kind() == Kind.STRING) {
                event.putText(cmd, NO_ACTOR, NO_ITEM, readText(in));
            } else {
                int length = FrameReader.length(in);
                event.putBytes(cmd, NO_ACTOR, NO_ITEM, source, in.position(), length);
                in.position(in.position() + length);
            }
        }
        if (in.hasRemaining() || (actor != NO_ACTOR && !replica.exists(actor))) {
            throw new IllegalArgumentException("the event has stray bytes or an absent actor: event=" + type.name());
        }
    }

    private CharSequence readText(ByteBuffer in) {
        int limit = in.limit();
        int length = FrameReader.length(in);
        if (!utf8.reset()
                .decode(in.limit(in.position() + length), text.clear(), true)
                .isUnderflow()) {
            throw new IllegalArgumentException("an event's text is too long or not UTF-8: event="
                    + payload().type().name());
        }
        in.limit(limit);
        return text.flip();
    }

    long actor() {
        return actor;
    }

    long tick() {
        return tick;
    }

    Payload payload() {
        return Objects.requireNonNull(payload);
    }
}
