/** The engine on a test bench: a world, its clients, the links between them, and a game that drives them. */
@NullMarked
package io.shadowring.bench.rig;

import org.jspecify.annotations.NullMarked;
