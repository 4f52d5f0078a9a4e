package io.shadowring.quic;

import java.util.Arrays;

/** Why a client was refused, or why its connection ended. */
public enum Reason {
    /** The client closed the connection. */
    CLIENT_LEFT(0),
    /** The server, or its world, was closed. */
    SERVER_CLOSED(1),
    /** The game called {@link Session#kick}, or closed the connection. */
    KICKED(2),
    /** The authenticator did not accept the token. */
    BAD_TOKEN(3),
    /** The client did not trust the server's certificate, or it is for another host. The token was not sent. */
    BAD_CERTIFICATE(4),
    /** The two sides have different schemas. The message names what differs. */
    SCHEMA_MISMATCH(5),
    /** A limit on connections was reached. The message names it. */
    SERVER_FULL(6),
    /** The client took reliable events too slowly. */
    EVENT_OVERFLOW(7),
    /** The server did not answer, or did not accept the client, within the handshake timeout. */
    HANDSHAKE_TIMEOUT(8),
    /** Nothing was heard from the other side for the idle timeout. */
    IDLE_TIMEOUT(9),
    /** One side's packet size is more than a datagram of this connection holds. */
    PACKET_TOO_LARGE(10),
    /** The authenticator threw an exception, which the server has logged. */
    SERVER_ERROR(11),
    /** The socket or QUIC failed, or the other side broke the protocol. */
    NETWORK_ERROR(12);

    /** Its number on the wire. */
    final int code;

    Reason(int code) {
        this.code = code;
    }

    static Reason of(int code) {
        return Arrays.stream(values())
                .filter(reason -> reason.code == code)
                .findAny()
                .orElse(NETWORK_ERROR);
    }
}
