/** Playing a trace through the engine, and checking clients against it. */
@NullMarked
package io.shadowring.bench.replay;

import org.jspecify.annotations.NullMarked;
