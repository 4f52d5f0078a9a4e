/** A small arena game. Start with {@code Arena}, which says what is replicated, and then {@code Server}. */
@NullMarked
package io.shadowring.example;

import org.jspecify.annotations.NullMarked;
