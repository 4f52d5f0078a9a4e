/**
 * The annotation processor. It parses an interface into a {@code Declaration}, has the engine's own builder check that,
 * and then writes one class for each generator.
 */
@NullMarked
package io.shadowring.codegen.processor;

import org.jspecify.annotations.NullMarked;
