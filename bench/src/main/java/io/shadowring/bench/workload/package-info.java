/** The standard workloads as seeded streams of writes, the same for the engine and for every peer. */
@NullMarked
package io.shadowring.bench.workload;

import org.jspecify.annotations.NullMarked;
