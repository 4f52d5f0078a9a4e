/** The command line: one class for each subcommand. */
@NullMarked
package io.shadowring.bench.cli;

import org.jspecify.annotations.NullMarked;
