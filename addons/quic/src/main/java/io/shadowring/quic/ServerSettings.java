package io.shadowring.quic;

import io.shadowring.server.World;
import java.net.InetSocketAddress;
import java.time.Duration;

/** A server's settings, frozen; {@link QuicServer.Builder} describes them. */
record ServerSettings<P>(
        World world,
        ServerCertificate certificate,
        Authenticator<P> authenticator,
        InetSocketAddress address,
        int maxConnectionsPerAddress,
        int maxHandshakes,
        Duration handshakeTimeout,
        Duration idleTimeout) {
    int packetSize() {
        return world.config().packetSize();
    }
}
