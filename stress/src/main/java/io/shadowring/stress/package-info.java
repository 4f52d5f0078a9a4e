/** The commands behind {@code stress/run}. */
@NullMarked
package io.shadowring.stress;

import org.jspecify.annotations.NullMarked;
