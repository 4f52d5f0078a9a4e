/**
 * Internal: the server's actors, from live state through the compare to what senders read.
 *
 * <h2>Memory ordering</h2>
 *
 * <p>The game thread alone writes. Senders read only <em>committed</em> data: the shadow, the changelists, the baselines,
 * the changed sets and each connection's relations. They never wait, and it never waits for them:
 *
 * <ol>
 *   <li>Before commit {@code T} overwrites or frees any committed data, it stores {@code T} in the <em>stamp</em> that
 *       guards it, and then issues a store-store fence. An actor's stamp is in its slot; the changed sets are guarded by
 *       {@link io.shadowring.store.Store#committing()}, and a connection's relations have a stamp of their own.
 *   <li>When it is done it publishes {@code T} with a volatile store.
 *   <li>A sender loads the published tick {@code P}, and so sees every write up to commit {@code P}. It copies what it
 *       needs to memory of its own, issues a load-load fence, and loads the stamp.
 *   <li>If the copy saw any write of a later commit, the two fences make that commit's stamp visible too. So a stamp of
 *       at most {@code P} proves that the copy is the state at {@code P}. Otherwise the sender discards the copy and
 *       leaves the actor pending.
 * </ol>
 *
 * <p>Moves are copied from their log in bulk, and validated in the same way against {@code committing}, which is a stamp for the whole
 * world. Baselines are kept for some ticks, which {@code committing} vouches for too. Some reads are never validated,
 * because any value will do: a priority, a position, the generation in a removal, and whatever is only read ahead.
 *
 * <p>A doomed copy must still be safe to make. Freed blocks stay mapped at their size until the last sender has left; a
 * slot holds its block's address and layout in one word; lengths are clamped; and an address found inside a block is
 * validated, by step 3, before it is followed.
 */
@NullMarked
package io.shadowring.store;

import org.jspecify.annotations.NullMarked;
