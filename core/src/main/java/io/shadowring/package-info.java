/**
 * What the server and the replica have in common. Start with {@link io.shadowring.server.World}.
 */
@NullMarked
package io.shadowring;

import org.jspecify.annotations.NullMarked;
