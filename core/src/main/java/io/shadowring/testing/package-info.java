/**
 * Tools for testing a game's replication without a network: a faulty link, and a checker that finds desyncs.
 */
@NullMarked
package io.shadowring.testing;

import org.jspecify.annotations.NullMarked;
