/**
 * Tools for testing over a network: a relay that makes loopback as bad as you like, and the contract that any transport
 * of the engine must keep.
 */
@NullMarked
package io.shadowring.quic.testing;

import org.jspecify.annotations.NullMarked;
