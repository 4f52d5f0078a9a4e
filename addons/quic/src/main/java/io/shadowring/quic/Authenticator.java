package io.shadowring.quic;

import java.net.InetSocketAddress;
import java.util.Optional;

/**
 * Decides who may join. It runs on the server's worker threads, several calls at once, so it may block on a database; it
 * is interrupted when the client leaves or the handshake times out. It must not touch the world.
 *
 * @param <P> what the game knows a player by
 */
@FunctionalInterface
public interface Authenticator<P> {
    /**
     * Returns the player whom a token stands for, or nothing to refuse it. An exception is logged, and refuses it too.
     *
     * @param from an address at which the client has shown that it receives
     */
    Optional<P> authenticate(String token, InetSocketAddress from) throws Exception;
}
