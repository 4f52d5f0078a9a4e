/**
 * jcstress tests of the public API. In each, the first actor is the game thread or a network thread and the second a
 * sender; the arbiter then plays the client. An outcome that is not listed is a failure.
 */
@NullMarked
package io.shadowring.stress.races;

import org.jspecify.annotations.NullMarked;
