/**
 * The client: a {@link io.shadowring.replica.Replica} of the part of a world that one connection may see.
 */
@NullMarked
package io.shadowring.replica;

import org.jspecify.annotations.NullMarked;
