/**
 * The server: a {@link io.shadowring.server.World} of actors, and a {@link io.shadowring.server.Connection} for each
 * client. There is no socket, thread or clock here. Each tick the game writes and commits, asks each connection for its
 * packets, and feeds it the packets that came back.
 */
@NullMarked
package io.shadowring.server;

import org.jspecify.annotations.NullMarked;
