/** Timing a contender tick by tick, and the figures that come of it. */
@NullMarked
package io.shadowring.bench.measure;

import org.jspecify.annotations.NullMarked;
