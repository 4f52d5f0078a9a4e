/**
 * Random matches over faulty networks, checked against a model of the guarantees. See docs/simulation.md.
 *
 * <p>A {@code Script} chooses what happens, and a {@code Game} does it to both the world and the {@code Model}. Each
 * {@code Client} joins a connection to a replica, whose callbacks build a {@code Mirror} that an {@code Audit} holds
 * against the model. All of a match follows from its seed, and one thread owns it.
 */
@NullMarked
package io.shadowring.bench.simulate;

import org.jspecify.annotations.NullMarked;
