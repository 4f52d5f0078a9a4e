/** The engine against its peers and its targets, in one run. */
@NullMarked
package io.shadowring.bench.compare;

import org.jspecify.annotations.NullMarked;
