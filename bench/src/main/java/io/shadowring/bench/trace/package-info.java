/** Recordings of a game as CSV files, read into typed columns. Nothing here knows the engine. */
@NullMarked
package io.shadowring.bench.trace;

import org.jspecify.annotations.NullMarked;
