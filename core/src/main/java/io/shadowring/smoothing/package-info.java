/**
 * Smooth drawing on a client. A {@link io.shadowring.smoothing.ServerClock} turns the caller's time into a <em>render
 * tick</em>, a fractional server tick a little in the past, and an {@link io.shadowring.smoothing.Interpolator} shows a
 * replica's actors as they were then.
 */
@NullMarked
package io.shadowring.smoothing;

import org.jspecify.annotations.NullMarked;
