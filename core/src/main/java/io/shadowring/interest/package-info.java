/**
 * Internal: which connection sees which actor, and with what standing.
 *
 * <p>An actor that is always relevant is <em>common</em>: no connection keeps anything for it, unless its
 * <em>relation</em> to the actor is an exception. The game thread re-evaluates only the pairs that something touched, and
 * passes each changed relation to the connection's sender through a log.
 */
@NullMarked
package io.shadowring.interest;

import org.jspecify.annotations.NullMarked;
