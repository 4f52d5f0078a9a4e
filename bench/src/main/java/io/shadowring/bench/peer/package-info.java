/** Other replication libraries, driven by the same scripts as the engine. */
@NullMarked
package io.shadowring.bench.peer;

import org.jspecify.annotations.NullMarked;
