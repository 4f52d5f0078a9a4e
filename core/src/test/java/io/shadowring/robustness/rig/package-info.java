/**
 * A small game whose every value can be worked out from an actor's handle and a tick, and the checks that damaged input
 * goes through. The stress module compiles this package too, so it uses no test library: a broken rule is an
 * {@link AssertionError}.
 */
@NullMarked
package io.shadowring.robustness.rig;

import org.jspecify.annotations.NullMarked;
