/**
 * Describing actors, and the typed handles that read and write them.
 *
 * <p>A {@link io.shadowring.layout.RepLayout} describes one type of actor. Its top-level properties are
 * <em>parents</em>, and the leaves they flatten to are <em>cmds</em>. A {@link io.shadowring.layout.Schema} is the
 * layouts and events of one game. Everything here is immutable once built, and may be shared by any number of worlds,
 * replicas and threads.
 *
 * <p>An actor is named by a {@code long} handle, the same on the server and on every replica. An item of a collection
 * is named by its actor and a {@code long}: the index in an array, or the id in a keyed collection.
 */
@NullMarked
package io.shadowring.layout;

import org.jspecify.annotations.NullMarked;
