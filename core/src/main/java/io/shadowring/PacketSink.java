package io.shadowring;

import org.agrona.DirectBuffer;

/** Takes outgoing packets to a transport. */
@FunctionalInterface
public interface PacketSink {
    /** Takes one packet. The bytes are valid only during the call, so copy them. */
    void onPacket(DirectBuffer buffer, int offset, int length);
}
