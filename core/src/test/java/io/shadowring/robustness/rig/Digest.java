package io.shadowring.robustness.rig;

import io.shadowring.PacketSink;
import org.agrona.DirectBuffer;

/** A running hash of all that could be observed of a run, to tell whether two runs differ. */
public final class Digest implements PacketSink {
    private long value = 1;

    public long value() {
        return value;
    }

    public void add(long observed) {
        value = (value ^ value >>> 32) * 0x9E3779B97F4A7C15L + observed;
    }

    @Override
    public void onPacket(DirectBuffer buffer, int offset, int length) {
        add(length);
        for (int i = 0; i < length; i++) {
            add(buffer.getByte(offset + i));
        }
    }
}
