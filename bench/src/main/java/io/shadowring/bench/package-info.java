/** What every part of the {@code shadowring} command shares. */
@NullMarked
package io.shadowring.bench;

import org.jspecify.annotations.NullMarked;
