/**
 * Internal: turning committed state into one connection's packets.
 *
 * <p>A <em>pass</em> sends a connection the actors that changed since its last pass. Its <em>horizon</em> is the last
 * pass whose packets, and all before them, are acknowledged or given up. The client holds every visible actor as it was
 * at the horizon, except for the actors that are <em>behind</em>, which have a <em>cursor</em> with a baseline of their
 * own. A record carries all that changed since its baseline, so it stands whole whichever earlier records arrive.
 * A loss that is repaired without cursors holds the horizon back until the repair is acknowledged.
 *
 * <p>A {@link io.shadowring.send.Peer} is one connection's state, and belongs to the thread serving it. Everything else
 * belongs to one sender and is shared by all the connections it serves.
 */
@NullMarked
package io.shadowring.send;

import org.jspecify.annotations.NullMarked;
