package io.shadowring.wire;

import io.shadowring.Counter;
import io.shadowring.PacketSink;
import io.shadowring.offheap.BitWriter;
import io.shadowring.offheap.Pool;
import org.agrona.LangUtil;
import org.agrona.concurrent.UnsafeBuffer;
import org.jspecify.annotations.Nullable;

/**
 * Hands the packets of one send to a sink. If the sink throws, the send still finishes its bookkeeping, the remaining
 * packets count as lost on the way, and {@link #end} throws.
 */
public final class PacketOut {
    private final UnsafeBuffer view = new UnsafeBuffer(0, 0);
    private final HeaderWriter headers = new HeaderWriter();
    private final BitWriter body;
    private @Nullable PacketSink sink;
    private @Nullable Throwable failure;
    private long packets;
    private long bytes;

    public PacketOut(Pool pool) {
        body = new BitWriter(pool);
    }

    public void begin(PacketSink newSink) {
        sink = newSink;
        packets = 0;
        bytes = 0;
    }

    /** Bytes emitted since {@link #begin}. */
    public long bytes() {
        return bytes;
    }

    /** An empty writer for {@link #emitBody}. Its position includes the room for a header. */
    public BitWriter newBody() {
        body.rewind(Packets.MAX_HEADER_BYTES);
        return body;
    }

    public void emitBody(int type, long tick, long sequence) {
        emit(body.at(Packets.MAX_HEADER_BYTES), (int) body.bytes() - Packets.MAX_HEADER_BYTES, type, tick, sequence);
    }

    /** Emits a body that has room for a header before it, so that a shared body is never copied. */
    public void emit(long address, int length, int type, long tick, long sequence) {
        int header = headers.prepend(address, type, tick, sequence);
        packets++;
        bytes += header + length;
        if (sink != null) {
            view.wrap(address - header, header + length);
            try {
                sink.onPacket(view, 0, header + length);
            } catch (RuntimeException | Error e) {
                failure = e;
                sink = null;
            }
        }
    }

    /** Counts the packets, throws what the sink threw, and returns their number. */
    public int end(Counters counters) {
        sink = null;
        if (packets != 0) {
            // A sink that kept the buffer finds it empty instead of pointing at memory that may be freed.
            view.wrap(0, 0);
            counters.add(Counter.PACKETS_SENT, packets);
            counters.add(Counter.BYTES_SENT, bytes);
        }
        Throwable thrown = failure;
        if (thrown != null) {
            failure = null;
            LangUtil.rethrowUnchecked(thrown);
        }
        return (int) packets;
    }
}
