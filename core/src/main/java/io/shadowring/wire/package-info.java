/**
 * Internal: the wire format, with each writer beside its reader. docs/wire-format.md is its specification.
 *
 * <p>A <em>mask</em> is a {@code long[]} with a bit for the first cell of each cmd it names. Readers take bytes from
 * the network: they check all they read, and report a fault through {@link io.shadowring.offheap.BitReader#fail()}.
 * Writers may be given a row that another thread is overwriting: they stay inside it whatever it holds.
 */
@NullMarked
package io.shadowring.wire;

import org.jspecify.annotations.NullMarked;
