/**
 * Internal: events between the two ends of a connection, the same in both directions.
 */
@NullMarked
package io.shadowring.event;

import org.jspecify.annotations.NullMarked;
