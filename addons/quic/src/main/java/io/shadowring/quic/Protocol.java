package io.shadowring.quic;

import io.netty.handler.codec.quic.QuicCodecBuilder;
import io.netty.handler.codec.quic.QuicCongestionControlAlgorithm;
import java.time.Duration;
import java.util.concurrent.TimeUnit;

/**
 * What both sides agree on. Each engine packet is one QUIC datagram. All else is a frame on the one stream, which the
 * client opens: a 32-bit length of the body, a type byte, and the body.
 */
final class Protocol {
    /** The ALPN name. */
    static final String NAME = "shadowring/1";

    /** From the client: its schema's 64-bit fingerprint, then its token in UTF-8. */
    static final int HELLO = 1;
    /** From the server, when the token is good and the fingerprint is not. No body. */
    static final int SCHEMA_WANTED = 2;
    /** From the client: its schema, so that the server can name what differs. */
    static final int SCHEMA = 3;
    /** From the server: the client is accepted. No body. */
    static final int WELCOME = 4;
    /** From the server: a reason's code in a byte, then its message in UTF-8. */
    static final int GOODBYE = 5;
    /** From either, so that a quiet world does not time out. No body. */
    static final int PING = 6;

    static final int FRAME_HEADER_BYTES = Integer.BYTES + 1;
    static final int MAX_TOKEN_BYTES = 8192;
    /** The longest body of any frame but a schema. */
    static final int MAX_BODY_BYTES = Long.BYTES + MAX_TOKEN_BYTES;

    /** What QUIC adds to a datagram: header, connection id, packet number, frame type and length, and tag. */
    static final int DATAGRAM_OVERHEAD = 44;
    /** What an Ethernet frame holds after the IPv6 and UDP headers. */
    static final int MAX_UDP_PAYLOAD = 1452;
    /** The datagrams that may wait for one connection's congestion window. */
    static final int QUEUED_DATAGRAMS = 1024;

    static final Duration DEFAULT_HANDSHAKE_TIMEOUT = Duration.ofSeconds(10);
    static final Duration DEFAULT_IDLE_TIMEOUT = Duration.ofSeconds(10);

    private static final int MIN_UDP_PAYLOAD = 1200;
    private static final int STREAM_WINDOW = 1 << 16;

    private Protocol() {}

    /** Applies the settings that both sides share. */
    static <B extends QuicCodecBuilder<B>> B configure(B codec, int packetSize, Duration idleTimeout) {
        return codec.maxIdleTimeout(idleTimeout.toMillis(), TimeUnit.MILLISECONDS)
                .maxSendUdpPayloadSize(Math.max(MIN_UDP_PAYLOAD, packetSize + DATAGRAM_OVERHEAD))
                .maxRecvUdpPayloadSize(MAX_UDP_PAYLOAD)
                .congestionControlAlgorithm(QuicCongestionControlAlgorithm.CUBIC)
                .initialMaxData(STREAM_WINDOW)
                .initialMaxStreamDataBidirectionalLocal(STREAM_WINDOW)
                .initialMaxStreamDataBidirectionalRemote(STREAM_WINDOW)
                .datagram(QUEUED_DATAGRAMS, QUEUED_DATAGRAMS);
    }

    static void requireFit(String setting, int packetSize) {
        int limit = MAX_UDP_PAYLOAD - DATAGRAM_OVERHEAD;
        if (packetSize > limit) {
            throw new IllegalArgumentException("a packet must fit in one QUIC datagram, so lower " + setting
                    + ": packetSize=" + packetSize + " limit=" + limit);
        }
    }

    static Duration checkedTimeout(String name, Duration value) {
        if (value.compareTo(Duration.ofMillis(100)) < 0 || value.compareTo(Duration.ofHours(1)) > 0) {
            throw new IllegalArgumentException(name + " must be from 100 ms to an hour: value=" + value);
        }
        return value;
    }
}
