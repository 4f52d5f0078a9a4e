/** Pages and charts. Templates escape every value, so text from a trace stays text. */
@NullMarked
package io.shadowring.bench.report;

import org.jspecify.annotations.NullMarked;
