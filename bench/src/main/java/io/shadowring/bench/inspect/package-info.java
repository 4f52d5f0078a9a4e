/** Describes a recording and exports it as a trace, from the layouts that it holds. */
@NullMarked
package io.shadowring.bench.inspect;

import org.jspecify.annotations.NullMarked;
