/**
 * Shadowring over QUIC datagrams: a {@link io.shadowring.quic.QuicServer} for a world, and a
 * {@link io.shadowring.quic.QuicClient} for each replica.
 *
 * <p>The <em>game thread</em> owns the world or the replica, and calls {@code poll} and {@code flush} once a tick. The
 * <em>network thread</em> is Netty's, and owns the socket and all QUIC state. Packets cross between them in rings, so
 * the game thread neither waits for the network nor allocates.
 */
@NullMarked
package io.shadowring.quic;

import org.jspecify.annotations.NullMarked;
