/**
 * A second client, which checks that docs/wire-format.md is complete. {@code ReferenceClient} and the classes that it
 * uses follow that page and import nothing from the engine; they are as plain as possible, and keep all history.
 */
package io.shadowring.vectors;
