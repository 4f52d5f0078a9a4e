/** JMH suites. Their set-up between invocations allocates nothing either, so that {@code -prof gc} shows the engine's own garbage. */
@NullMarked
package io.shadowring.bench.jmh;

import org.jspecify.annotations.NullMarked;
