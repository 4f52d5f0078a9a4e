/**
 * Describing actors, structs and events as annotated interfaces. Start with {@link io.shadowring.codegen.Actor}.
 *
 * <p>Such an interface is only a declaration: nothing implements it, and nothing in this package is needed at run time.
 * On an array or a collection, the annotations of a value apply to every element.
 */
@NullMarked
package io.shadowring.codegen;

import org.jspecify.annotations.NullMarked;
